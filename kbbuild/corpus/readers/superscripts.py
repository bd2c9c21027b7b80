"""Tell the raised numbers of citations and footnotes from exponents, charges and isotopes."""

import re

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_NUMBERS = re.compile(rf"[{DIGITS}]+(?: ?[,–−-] ?[{DIGITS}]+)*")
_EXPONENT_OF = re.compile(
    r"(?:(?<![\w'’])(?:[a-zA-Zµμα-ωÅΔ]|[kcmdnµμ]m|ft|in|mi|yd|yr|sec|min|mol|sp|chi|sin|cos|tan)"
    r"|(?<![\w])\d+(?:[.,]\d+)?(?:[kcm]?m)?|[−–+^/-])\Z"
)
_YEAR_OR_FORMULA = re.compile(r"(?:\b(?:19|20)\d\d|[A-Z]\d)\Z")


def raised(text: str) -> str:
    """Write the digits of a superscript as Unicode superscripts."""
    return text.translate(RAISED)


def without_marks(text: str) -> str:
    """Drop the marks in `erosion¹²,¹³`, and keep `km²`, `10³`, `Ca²+` and `¹³C`."""

    def replace(found: re.Match[str]) -> str:
        start, end = found.span()
        before, after = text[max(start - 12, 0) : start], text[end : end + 2]
        if not before or before[-1] in " \n([{":
            is_isotope = after[:1].isupper() and not (after[1:].islower() and found[0] in DIGITS)
            return found[0] if is_isotope else ""
        is_charge = after[:1] in ("+", "⁺", "⁻", "−") or (after[:1].isupper() and before[-1] != ".")
        is_exponent = _EXPONENT_OF.search(before) and not _YEAR_OR_FORMULA.search(before)
        return found[0] if is_charge or is_exponent or before[-1] == "⁻" else ""

    return _NUMBERS.sub(replace, text)
