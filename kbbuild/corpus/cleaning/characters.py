"""Normalise characters that differ only in print, and drop stray HTML."""

import html
import re
import unicodedata

# NFKC would also flatten km², CO₂ and ½, so only these are folded: ligatures, kinds of space,
# full-width and mathematical letters.
_FOLDED = (
    "\ufb00-\ufb06\u0132\u0133\u00a0\u2000-\u200a\u202f\u205f\u3000\uff01-\uff5e"
    "\U0001d400-\U0001d7ff"
)
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff\ue000-\uf8ff"
ODD_CHARACTER = f"[\r\x1b\u2010\u2011\u0300-\u036f\u2126\u212a\u212b{_FOLDED}{_INVISIBLE}]"

_INLINE_TAGS = "i|b|u|em|strong|sub|sup|inf|span|font|a|italic|bold|scp"
_TAG = (
    rf"</?(?:jats:)?(?:(?:{_INLINE_TAGS})|(br|p|li|ul|ol|div|h[1-6]|sec|title))"
    r"""(?: +[a-z:-]+=(?:"[^"<>]*"|'[^'<>]*'))* ?/?>"""
)
_ENTITY = r"&(?:[A-Za-z]{2,8}|#\d{2,5}|#x[0-9A-Fa-f]{2,4});"
# A lone <b> or <p> may be a mean in physics, so it takes a closing tag or a line break.
STRAY_HTML = rf"</(?:jats:)?(?:{_INLINE_TAGS}|p|li|div|h[1-6])>|<br ?/?>|{_ENTITY}"


def normalised(text: str) -> str:
    """Give NFC text with `\\n` line ends, plain spaces and hyphens, and no ligatures."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
    text = re.sub("\u00ad(?: *\n *|\x02)", "", text)
    text = re.sub(ODD_CHARACTER, _plain, text)
    return unicodedata.normalize("NFC", text)


def _plain(found: re.Match[str]) -> str:
    if found[0] in "\u2010\u2011":
        return "-"
    return "" if re.match(f"[{_INVISIBLE}]", found[0]) else unicodedata.normalize("NFKC", found[0])


def without_html(text: str) -> str:
    """Resolve the tags and entities that databases leave in their abstracts."""
    text = re.sub(_TAG, lambda tag: "" if not tag[1] else "\n" if tag[1] == "br" else "\n\n", text)
    return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), text)
