"""Drop citations in brackets: (Smith et al., 2010; Lee, 2012) and [3, 7–9]."""

import re

# A cheap test, which every text with a citation passes.
MAY_CITE = r"(?:19|20)\d\d[a-z]?(?:[,;:][^()]{0,40})?[)\]]|\[\d|\(refs?\."

_YEAR = r"(?:19|20)\d\d[a-z]?"
_PARTICLE = r"(?:(?:[vV]an|[vV]on|[dD]e[rnl]?|[dD][aiu]|[lL][ae]|ten|ter|dos) )"
_NAME = rf"{_PARTICLE}{{0,2}}[A-ZÀ-ÞŁŠŽČ][\w'’-]+"
_OTHERS = r"et\.? al\.?|and others|e\.a\.|u\. ?a\.|y otros"
_AND = r"(?:and|&|et|y|und|en)"
_YEARS = rf"{_YEAR}(?:(?:, ?|,? and )(?:{_YEAR}|[a-z]\b))*(?:(?:,? pp?\.|:) ?\d+(?:[-–]\d+)?)?"
_LEAD = (
    r"(?:(?:[Ss]ee|also|e\.g\.|for example|cf\.|i\.e\.|after|from|following|"
    r"reviewed (?:in|by)|as per|voir|zie|vgl\.|véase),? ){0,4}"
)
_CITATION = re.compile(
    rf"{_LEAD}(?:(?:{_NAME},? ){{1,3}}(?:{_OTHERS}),?|(?:{_NAME},? ){{1,5}}{_AND} {_NAME},?"
    rf"|(?:{_NAME} ){{1,4}}(?:{_NAME},|Council|Agency|Survey|Organi[sz]ation)"
    rf"|(?P<single>{_NAME}),?) {_YEARS}(?:,? and references therein)?"
)
# With a year, these are dates and names of things.
_NOT_AUTHORS = re.compile(
    r"(?i)\b(?:jan(?:uar[yi]?|vier)?|feb(?:ruar[yi]?)?|mar(?:ch|s|zo)?|apr(?:il)?|ma[yi]o?|"
    r"ju[nl](?:[eyi]|io)?|aug(?:ust|ustus)?|sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|"
    r"de[cz](?:ember)?|märz|spring|summer|autumn|fall|winter|since|until|in|from|before|after|year|"
    r"fy|act|directive|regulation|iso|iec|en|din|version|windows|office|horizon|natura|agenda|est|"
    r"founded|born|died|circa)\b,? (?:and |& |(?:19|20)\d\d)"
)
_NAMED_EVENT = re.compile(r"(?:Hurricane|Storm|Tropical|Cyclone|Typhoon|Cruise|Version) ")
_BRACKETS = re.compile(r"\(([^()]{4,1000})\)|\[([^\[\]]{1,300})\](?:[,–-] ?\[\d{1,3}\])*")
_NUMBERS = re.compile(r"[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2})*(?:, pp?\. ?[\d–-]+)?")
_AFTER_AUTHORS = re.compile(rf"(?:{_OTHERS}),?\s\Z")
# Brackets that are no citation: x[1], the interval [1, 5], [2,3]-rearrangement.
_INTERVAL = re.compile(
    r"(?:\b(?:interval|range|vector|array|list|matrix)s?(?: of| is)?|[=∈×])\s*\Z"
)


def without_citations(text: str) -> str:
    """Drop bracketed citations. An author who is the sentence's subject stays."""
    kept, start = [], 0
    for found in _BRACKETS.finditer(text):
        before = text[max(found.start() - 20, 0) : found.start()]
        rest = _uncited(found, before, text[found.end() : found.end() + 1])
        if rest is not None:
            piece = text[start : found.start()]
            start = found.end()
            closes = text[start : start + 1] in ".,;:) "
            # The lines of wrapped text keep their breaks, but a full stop never starts one.
            kept += (
                [piece, rest]
                if rest
                else [
                    re.sub(r"(?<!\n)\n\Z", "", piece.rstrip(" ")) if closes else piece.rstrip(" ")
                ]
            )
    return "".join([*kept, text[start:]])


def _uncited(found: re.Match[str], before: str, after: str) -> str | None:
    """Give what is left of a bracket without its citations, or None if it has none."""
    inside = " ".join((found[1] or found[2]).split())
    if after.isalnum() or "\f" in found[0]:
        return None
    if found[2] and _NUMBERS.fullmatch(inside):
        is_index = re.search(r"(?:\b\w{1,2}|[_\]]\w*)\Z", before)
        starts_line = not before.strip(" ") or before.rstrip(" ")[-1] in "\n\f"
        is_label = starts_line and after == " "  # of a note or a reference
        return None if is_index or is_label or after == "-" or _INTERVAL.search(before) else ""
    if not re.search(_YEAR, inside):
        return "" if re.fullmatch(r"refs?\. ?[\d⁰¹²³⁴-⁹,– ]+", inside) else None
    if re.fullmatch(_YEARS, inside):
        return "" if _AFTER_AUTHORS.search(before) else None
    parts = re.split(r"; ?|(?<=\d{4}), (?=[A-Z])|(?<=\d{4}[a-z]), (?=[A-Z])", inside)
    others = [part for part in parts if not _is_citation(part.strip())]
    if len(others) == len(parts):
        return None
    others = [part for part in others if not re.fullmatch(_YEARS, part)]
    return f"{found[0][0]}{'; '.join(others)}{found[0][-1]}" if others else ""


def _is_citation(part: str) -> bool:
    found = _CITATION.fullmatch(part)
    if (
        not found
        or _NAMED_EVENT.match(part)
        or (_NOT_AUTHORS.search(part) and not re.search(_OTHERS, part))
    ):
        return False
    # (NOAA, 2010) cites; (NAVD 1988) and (CMIP6, 2019) name things.
    single = found["single"] or ""
    return not (single.isupper() and ("," not in part or not single.isalpha()))
