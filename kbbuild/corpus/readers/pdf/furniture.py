"""Find what is on the page but not in the text: running heads, page numbers and imprints."""

import re
from collections import Counter

from kbbuild.corpus.readers.pages import running_form
from kbbuild.corpus.readers.pdf.lines import Line, Page

_MARGIN = 0.07  # of the page's height: nothing else is printed here
_OUTER = 0.2  # running lines stay within this share, even on a page with wide margins
_TOP = 66  # points
_ROWS = 4
_TELLTALE = re.compile(
    r"^\W*(?:(?:page|p\.|seite|página|pagina) *)?"
    r"(?:\d+|[ivxlc]+)(?: *(?:of|/|sur|von|de|van) *\d+)?\W*$"
    r"|\bpage \d+|©|doi\.org|\bdoi:|https?://|www\.|\bvol(?:ume|\.) *\d",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]")
_SMALL_WORD = re.compile(" [a-zà-ÿ]")
_LEADER = re.compile(r"(?:[.·] ?){5}\s*[\divx]*$")


def without_furniture(pages: list[Page]) -> list[list[Line]]:
    """Give each page's lines but for headers, footers, line numbers and lists of contents."""
    outer = [_outer_lines(page) for page in pages]
    repeats = Counter(form for lines in outer for form in set(map(_form, lines)))
    least = 2 if len(pages) <= 6 else 3

    def is_running(line: Line) -> bool:
        return repeats[_form(line)] >= least

    # A head that names the section changes, but it stands where others repeat.
    rows = Counter(y for lines in outer for y in {round(x.y) for x in lines if is_running(x)})
    kept = []
    for page, lines in zip(pages, outer, strict=True):
        marks = [line for line in lines if is_running(line) or _is_telltale(line, page)]
        # A bare number may be a line's own, so it does not condemn the words beside it.
        worded = {round(line.y) for line in marks if _LETTERS.search(line.text)}
        numbered = {round(line.y) for line in marks}
        dropped = {
            id(line)
            for line in lines
            if (y := round(line.y)) in worded
            or ((y in numbered or rows[y] >= max(least, len(pages) / 2)) and _is_label(line))
        }
        kept.append([x for x in page.lines if id(x) not in dropped and _is_text(x)])
    return kept


def _form(line: Line) -> tuple[str, int]:
    # Below the margin the size counts, so that a title stays though the running head repeats it.
    return running_form(line.text), 0 if line.y < _TOP else round(line.size)


def _is_label(line: Line) -> bool:
    is_sentence = line.text[0].islower() or len(_SMALL_WORD.findall(line.text)) > 6
    return len(line.text) < 100 and not is_sentence and ". " not in f"{line.text} "[6:]


def _is_telltale(line: Line, page: Page) -> bool:
    near_edge = min(line.y, page.height - line.y) < 1.5 * _MARGIN * page.height
    return (
        near_edge and len(_SMALL_WORD.findall(line.text)) < 7 and bool(_TELLTALE.search(line.text))
    )


def _is_text(line: Line) -> bool:
    if line.text.isdecimal() or (line.beside and not _LETTERS.search(line.text)):
        return False
    return line.text.count(".") + line.text.count("·") < 5 or not _LEADER.search(line.text[-30:])


def _outer_lines(page: Page) -> list[Line]:
    """Give the lines at the top and bottom that white space sets apart from the body."""
    ordered = sorted(page.lines, key=lambda line: line.y)
    top = _apart(ordered, [line.y for line in ordered], page.height)
    ordered.reverse()
    return top + _apart(ordered, [page.height - line.y for line in ordered], page.height)


def _apart(lines: list[Line], depths: list[float], height: float) -> list[Line]:
    rows = [at for at in range(1, len(lines)) if depths[at] - depths[at - 1] > 2]
    steps = sorted(depths[at] - depths[at - 1] for at in rows)
    usual = steps[len(steps) // 2] if len(steps) > 4 else 0
    end = 0
    for at in [*rows, len(lines)][:_ROWS] if lines else []:
        line, depth = lines[at - 1], depths[at - 1]
        if depth > _OUTER * height:
            break
        step = depths[at] - depth if at < len(lines) else height
        if step > max(1.3 * usual, 1.7 * line.size) or depth < _MARGIN * height:
            end = at
    return lines[:end]
