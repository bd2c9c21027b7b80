"""Tell a paper's own text from what its publisher prints around it."""

import re

from kbbuild.corpus.readers.pdf.paragraphs import CAPTION, Paragraph

_IMPRINT = re.compile(
    r"\W{0,3}(?:©|(?:https?://|doi:|DOI:? )\S+$|"
    r".{0,30}\bback to top\W*$|Copyright ©|Check for updates|"
    r"(?:Received|Accepted|Revised|Published|Available)"
    r"(?: online)?:? (?:\d|xx|[A-Z][a-z]+ \d)|(?:[*∗†✉] ?)?(?:[Ee]-?mail(?: address(?:es)?)?:|"
    r"Correspond(?:ing author|ence:| ?ence and requests|ence to))|Downloaded (?:from|by) |"
    r"(?:Open Access )?This (?:article|work) is licensed under|This is an open[ -]access article|"
    r"Publisher[’']s [Nn]ote|Reprints and permissions|Contents lists available|journal homepage)"
)
_INSTITUTION = re.compile(
    r"\b(?:Universi|Department|Institut|School of|Laborator|Faculty|Cent(?:er|re)\b|College)"
)
_LOWER_WORD = re.compile(r" [a-zà-ÿ]{4}")
_AUTHOR = r"[A-ZÀ-Þ][\w’'-]+ (?:(?:[A-Z]\. ?)+|van |de |von )?[A-ZÀ-Þ][\w’'-]+"
_AUTHORS = re.compile(rf"[, ]*(?:{_AUTHOR}(?:[^A-Za-z]|and )*+)++")
_MARK = "[⁰¹²³⁴-⁹]"
_LETTER = re.compile(r"[^\W\d_]")


def own_text(paragraph: Paragraph) -> str:
    """Give a paragraph without its caption's number; nothing for an imprint or a byline."""
    text = paragraph.text
    if not _LETTER.search(text) or (len(text) < 1500 and _IMPRINT.match(text)):
        return ""
    if paragraph.page < 2 and _is_byline(text):
        return ""
    return text[caption.end() :] if (caption := CAPTION.match(text)) else text


def _is_byline(text: str) -> bool:
    """Say whether a text lists authors or their addresses."""
    is_list = text.count(",") > max(len(_LOWER_WORD.findall(text)), 1)
    if is_list and (_INSTITUTION.search(text) or len(re.findall(_MARK, text)) > 1):
        return True
    return bool(_AUTHORS.fullmatch(text) and re.search(rf"^,| [A-Z]\. |{_MARK}", text))
