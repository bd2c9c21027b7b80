"""Drop lists of references, and keep whatever follows them."""

import re
from itertools import islice

from kbbuild.corpus.readers.records import PAGE_BREAK

_TITLES = (
    "(?:list of |selected |cited )?references?(?: list| cited| and notes)?|"
    "(?:select(?:ed)? )?bibliography|"
    "literature(?: cited)?|works cited|further reading|related publications|sources|"
    "r[ée]f[ée]rences(?: bibliographiques)?|bibliogra(?:ph|f)ie|bibliografía|"
    "referencias(?: bibliográficas)?|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|"
    "referenties|literatuur(?:lijst)?|bronnen"
)
_HEADING = rf"[#* \t]*(?:[0-9IVX]{{1,4}}\.? +)?(?i:{_TITLES})[:* \t]*"
_LETTERS = "A-Za-zÀ-ž'’-"
_AUTHOR = (
    rf"[A-Z][{_LETTERS}]+, [A-Z]\.|(?:[A-Z]\.[ -]?){{1,3}}[A-Z][{_LETTERS}]+(?:,| and | et al)"
)
_NUMBER = r"(?:\[[0-9]{1,3}\]|[0-9]{1,3}\.)"
_ENTRY = (
    rf"[ \t]*(?:{_NUMBER}?[ \t]*(?:{_AUTHOR})|{_NUMBER}[ \t]*[A-Z][{_LETTERS}]+ [A-Z]{{1,2}}[,.])"
)

# A cheap test, which every text with a list passes.
MAY_LIST = rf"[\n\f](?:{_HEADING}[\n\f]|{_ENTRY})"

_START = re.compile(rf"(?<=[\n\f])(?:(?P<heading>{_HEADING})(?=[\n\f])|{_ENTRY})")
_LINE = re.compile(r"[ \t]{0,40}\S[^\n\f]*")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_SIGNS = re.compile(
    rf"{_AUTHOR}|\b[A-Z][a-z]+ [A-Z]{{1,2}}(?:,| \()|\((?:1[89]|20)\d\d[a-z]?\)(?:[.,:]|$)"
    r"|[.,] (?:1[89]|20)\d\d[a-z]?(?:[.;:]|$)|\bdoi\b|https?://|\bpp\. ?\d|\b[Vv]ol\. ?\d|\bISBN"
    r"|\d ?\(\d+\)[:,]|\d[:,] ?\d+[-–]\d+|^\s*\[\d+\]|\b(?:Journal|Proc\.|Proceedings|Press)\b"
    r"|^[A-Z][^.]{1,60}(?:\.? \(|[.,] )(?:1[89]|20)\d\d[a-z]?\)?[.,:]"
)
_PROSE_WORDS = re.compile(
    r" (?:is|are|was|were|has|have|been|we|that|which|this|these|can|will|it|est|sont|été|qui|"
    r"es|son|fue|que|se|ist|sind|wird|werden|wurde|zijn|wordt|worden|dat) "
)
_CHARS_A_SIGN, _JUDGED = 200, 3000
_LONGEST_GAP = 400  # characters with no sign of a reference; prose has resumed
_ENTRIES_UNHEADED = 5


def without_reference_lists(text: str) -> str:
    """Drop each run of references that has a heading, or that is long enough to need none."""
    kept, done, searched = [], 0, 0
    while start := _START.search(text, searched):
        end, entries = _list_end(text, start.end() if start["heading"] else start.start())
        searched = max(end, start.end())
        if entries >= (1 if start["heading"] else _ENTRIES_UNHEADED):
            pages = text.count(PAGE_BREAK, start.start(), end)
            kept += [text[done : start.start()], PAGE_BREAK * pages]
            done = end
    return "".join([*kept, text[done:]])


def _list_end(text: str, start: int) -> tuple[int, int]:
    """Give where the references that start here end, and how many lines of them have a year."""
    end, dated, gap, is_open = start, 0, 0, False
    for found in _LINE.finditer(text, start):
        line = found[0]
        prose = len(_PROSE_WORDS.findall(line, 0, _JUDGED))
        needed = max(min(len(line), _JUDGED) // _CHARS_A_SIGN + 1, prose)
        if any(islice(_SIGNS.finditer(line, 0, _JUDGED), needed - 1, None)):
            end, gap, is_open = found.end(), 0, True
            dated += bool(_YEAR.search(line))
        elif is_open and found.start() == end + 1 and not prose and text[end - 1] != ".":
            end = found.end()  # the rest of a wrapped entry
        else:
            gap += len(line) + 100 * prose
            is_open = False
            if gap > (_LONGEST_GAP if end > start else _LONGEST_GAP / 2):
                break
    return end, dated
