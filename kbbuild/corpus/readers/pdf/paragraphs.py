"""Join lines into paragraphs, across columns, figures, footnotes and pages."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kbbuild.corpus.readers.pages import FINISHED, split_after_sentence
from kbbuild.corpus.readers.pdf.blocks import Block, same_size
from kbbuild.corpus.readers.pdf.lines import Line
from kbbuild.corpus.readers.records import LINE_END
from kbbuild.corpus.readers.superscripts import DIGITS

_PROSE_WIDTH = 11  # ems; anything narrower is a cell or a label
_BULLET = re.compile(r"[•·▪◦‣●○■□►»*–\uf000-\uf8ff-] |[•▪◦‣●\uf000-\uf8ff]")
_ITEM = re.compile(r"(?:\[\d+\]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z])[.)]) ")
CAPTION = re.compile(
    r"(?:Extended Data |Supplementary )?(?:Fig(?:ure|ura|uur|\.)|FIG(?:URE|\.)|"
    r"Tab(?:le|leau|la|elle|el)"
    r"|TABLE|Scheme|Abb(?:ildung|\.)) ?[A-Z]?\d+(?:\.\d+)?(?: ?[.:|–—] ?| (?=[A-Z]))"
)
_DANGLING = set(
    "a an the of in on at by to for from with and or as that is are was were de la le les des du "
    "et el los las del y en der die das und von het een van".split()
)


@dataclass(slots=True, eq=False)
class Paragraph:
    pieces: list[str]
    size: float
    page: int
    last_page: int
    is_prose: bool  # its first line fills a wide column
    is_cut: bool  # it ends a block, in the middle of a sentence
    is_aside: bool  # a caption or a footnote

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def joined_paragraphs(pages: list[list[Block]]) -> list[Paragraph]:
    """Give the paragraphs in order. A sentence belongs to the page on which it starts."""
    found: list[Paragraph] = []
    cut: list[Paragraph] = []
    for number, blocks in enumerate(pages):
        # A caption ends on its page; the body may resume after pages of figures.
        cut = [p for p in cut if number - p.last_page <= 3 and not p.is_aside]
        for block in blocks:
            for at, paragraph in enumerate(_of_block(block, blocks, number)):
                waiting = next((p for p in cut if same_size(p.size, paragraph.size)), None)
                if waiting and paragraph.is_aside:
                    found.append(paragraph)
                    continue
                if waiting and at == 0 and _resumes(waiting, paragraph):
                    paragraph = _resumed(waiting, paragraph)
                elif waiting and not paragraph.is_prose:  # a cell or a label, in the body's type
                    found.append(paragraph)
                    continue
                found += [paragraph] * (paragraph is not waiting)
                cut = [p for p in cut if p is not waiting] + [paragraph] * paragraph.is_cut
    return found


def _of_block(block: Block, blocks: list[Block], page: int) -> Iterator[Paragraph]:
    lines, right = block.lines, block.right
    if len(lines) == 1 and (text := lines[0].text).count(" ") < 5:  # a heading, cell or label
        yield Paragraph([text], block.size, page, page, False, False, _is_aside(text))
        return
    if len(lines) < 3:  # too few to show how wide their column is
        column = (b for b in blocks if abs(b.left - block.left) < 2 * block.size and b.lines[2:])
        right = max(right, min((b.right for b in column), default=0))
    is_wide = right - block.left > _PROSE_WIDTH * block.size
    longest = max(len(line.text) for line in lines) if len(lines) > 2 else math.inf
    # In a list or a table, too, some line is the longest. In prose, many plainly run on.
    plain = sum(b.text[0].islower() or _is_open(a.text) for a, b in pairwise(lines))
    is_wrapped = plain >= 0.4 * (len(lines) - 1) or _is_finished(lines[-1].text)

    def is_full(line: Line, following: str = "average") -> bool:
        """Say whether the next word would not have fitted."""
        if not is_wide or (line.beside and line.text.count(" ") < 3):
            return False
        needed = len(line.text) + len(following.partition(" ")[0]) + 2
        reach = line.left + (line.right - line.left) * needed / len(line.text)
        return reach > right - 0.08 * (right - block.left) or needed > longest

    def paragraph(start: int, end: int, pieces: list[str]) -> Paragraph:
        first, last = lines[start], lines[end - 1]
        is_prose = end - start > 1 and first.text.count(" ") > 2 and is_full(first, pieces[2])
        is_cut = end == len(lines) and not _is_finished(last.text) and is_full(last)
        is_cut = is_cut and (is_prose or (last.text.count(" ") > 4 and not last.beside))
        return Paragraph(pieces, block.size, page, page, is_prose, is_cut, _is_aside(first.text))

    start, pieces = 0, [lines[0].text]
    for at, (line, following) in enumerate(pairwise(lines), 1):
        if _runs_on(
            line, following, is_full(line, following.text), is_wrapped, is_first=at == start + 1
        ):
            pieces += [_joint(line.text, following.text), following.text]
        else:
            yield paragraph(start, at, pieces)
            start, pieces = at, [following.text]
    yield paragraph(start, len(lines), pieces)


def _is_aside(text: str) -> bool:
    return text[0] in DIGITS or bool(CAPTION.match(text))


def _is_finished(text: str) -> bool:
    return not text[-1].isalpha() and bool(FINISHED.search(text[-12:]))


def _is_open(text: str) -> bool:
    return text[-1] in ",(&/\xad‐-" or text.rpartition(" ")[2] in _DANGLING


def _runs_on(
    line: Line, following: Line, is_full: bool, is_wrapped: bool, *, is_first: bool
) -> bool:
    is_small = following.text[0].islower()
    if _BULLET.match(following.text):
        return False
    if _is_finished(line.text):
        is_indented = following.left > line.left + 0.7 * line.size and not is_first
        return is_small if not is_full else not (is_indented or _ITEM.match(following.text))
    if _is_open(line.text):
        return True
    if is_small:
        return is_full or (line.text.count(" ") > 3 and (is_wrapped or not line.beside))
    return is_full and is_wrapped and not (line.beside and CAPTION.match(following.text))


def _joint(text: str, following: str) -> str:
    """Mark the line break after a hyphen, for the cleaner to decide on with the whole corpus."""
    word = text.rpartition(" ")[2]
    if ("://" in word or "www." in word) and word[-1] in "./-_=" and not following[0].isupper():
        return ""
    if len(word) > 1:
        return LINE_END if word[-1] in "-\xad‐" else "" if word[-1] in "–—/" else " "
    return " "


def _resumes(waiting: Paragraph, paragraph: Paragraph) -> bool:
    text = paragraph.pieces[0]
    if _BULLET.match(text) or _ITEM.match(text):
        return False
    is_sentence = paragraph.is_prose or _is_finished(paragraph.pieces[-1])
    if text[0].islower():
        return is_sentence or paragraph.is_cut
    return is_sentence and (waiting.is_prose or _is_open(waiting.pieces[-1]))


def _resumed(waiting: Paragraph, paragraph: Paragraph) -> Paragraph:
    """Add a paragraph to the one that it continues, and give the one that now ends the text."""
    end, rest = paragraph.text, ""
    if paragraph.page != waiting.page:
        end, rest = split_after_sentence(end)
    waiting.pieces += [_joint(waiting.pieces[-1], end), end]
    waiting.is_cut, waiting.last_page = paragraph.is_cut and not rest, paragraph.page
    paragraph.pieces = [rest]
    return paragraph if rest else waiting
