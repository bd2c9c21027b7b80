"""Join lines into paragraphs, across columns, figures, footnotes and pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kbbuild.corpus.readers.pages import FINISHED, split_after_sentence
from kbbuild.corpus.readers.pdf.blocks import Block, same_size
from kbbuild.corpus.readers.pdf.lines import Line
from kbbuild.corpus.readers.records import LINE_END

_PROSE_WIDTH = 11  # ems; anything narrower is a cell or a label
_BULLET = re.compile(r"[•·▪◦‣●○■□►»*–\uf000-\uf8ff-] |[•▪◦‣●\uf000-\uf8ff]")
_ITEM = re.compile(r"(?:\[\d+\]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z])[.)]) ")
CAPTION = re.compile(
    r"(?:Extended Data |Supplementary )?(?:Fig(?:ure|ura|uur|\.)|FIG(?:URE|\.)|"
    r"Tab(?:le|leau|la|elle|el)"
    r"|TABLE|Scheme|Abb(?:ildung|\.)) ?[A-Z]?\d+(?:\.\d+)?(?: ?[.:|–—] ?| (?=[A-Z]))"
)
_DANGLING = re.compile(
    r"(?:[,(&/]|\b(?:a|an|the|of|in|on|at|by|to|for|from|with|and|or|as|that|is|are|was|were|de|la|"
    r"le|les|des|du|et|el|los|las|del|y|en|der|die|das|und|von|het|een|van))\Z"
)


@dataclass(slots=True)
class Paragraph:
    pieces: list[str]
    size: float
    page: int
    is_prose: bool  # its first line fills a wide column
    is_cut: bool  # it ends a block, in the middle of a sentence

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def joined_paragraphs(pages: list[list[Block]]) -> list[Paragraph]:
    """Give the paragraphs in order. A sentence belongs to the page on which it starts."""
    found: list[Paragraph] = []
    cut: list[Paragraph] = []  # at most one of each size
    for number, blocks in enumerate(pages):
        cut = [paragraph for paragraph in cut if number - paragraph.page <= 3]
        for block in blocks:
            for at, paragraph in enumerate(_of_block(block, blocks, number)):
                waiting = next((p for p in cut if same_size(p.size, paragraph.size)), None)
                text = paragraph.pieces[0]
                if waiting and at == 0 and _resumes(waiting, paragraph, found[-1] is waiting):
                    cut.remove(waiting)
                    paragraph = _resumed(waiting, paragraph)
                elif waiting and paragraph.is_prose and not CAPTION.match(text):
                    cut.remove(waiting)
                if paragraph is not waiting:
                    found.append(paragraph)
                if paragraph.is_cut and not CAPTION.match(text):
                    cut = [p for p in cut if not same_size(p.size, paragraph.size)] + [paragraph]
    return found


def _of_block(block: Block, blocks: list[Block], page: int) -> Iterator[Paragraph]:
    lines = block.lines
    # A block of few lines does not show how wide its column is.
    column = (
        b.right for b in blocks if abs(b.left - block.left) < 2 * block.size and len(b.lines) > 2
    )
    right = block.right if len(lines) > 2 else max(block.right, min(column, default=0))
    is_wide = right - block.left > _PROSE_WIDTH * block.size

    def is_full(line: Line, following: str = "average") -> bool:
        """Say whether the next word would not have fitted."""
        width = (line.right - line.left) / len(line.text)
        room = right - line.right - width * (len(following.partition(" ")[0]) + 2)
        is_cell = line.beside and line.text.count(" ") < 3
        return is_wide and not is_cell and room < 0.08 * (right - block.left)

    def paragraph(start: int, end: int, pieces: list[str]) -> Paragraph:
        last = lines[end - 1]
        words = lines[start].text.count(" ")
        is_prose = is_full(lines[start]) and words > 3 and end - start > 1
        is_cut = end == len(lines) and not FINISHED.search(last.text[-12:]) and is_full(last)
        is_cut = is_cut and last.text.count(" ") > 2 and (is_prose or not last.text.istitle())
        return Paragraph(pieces, block.size, page, is_prose, is_cut)

    start, pieces = 0, [lines[0].text]
    for at, (line, following) in enumerate(pairwise(lines), 1):
        if _runs_on(line, following, is_full(line, following.text), block):
            pieces += [_joint(line.text), following.text]
        else:
            yield paragraph(start, at, pieces)
            start, pieces = at, [following.text]
    yield paragraph(start, len(lines), pieces)


def _runs_on(line: Line, following: Line, is_full: bool, block: Block) -> bool:
    text, first = line.text, following.text[0]
    if _BULLET.match(following.text):
        return False
    if FINISHED.search(text[-12:]):
        is_indented = following.left > line.left + 0.7 * line.size and line is not block.lines[0]
        return first.islower() if not is_full else not (is_indented or _ITEM.match(following.text))
    if text[-1] in "-\xad‐" or _DANGLING.search(text[-6:]):
        return True
    if first.islower():
        return is_full or (text.count(" ") > 3 and not line.beside)
    # The only line above another is a heading, unless it is nearly as long.
    return is_full and (len(block.lines) > 2 or block.leading < 1.6 * line.size or len(text) > 60)


def _joint(text: str) -> str:
    """Mark the line break after a hyphen, for the cleaner to decide on with the whole corpus."""
    if len(text) > 1 and text[-2] != " ":
        return LINE_END if text[-1] in "-\xad‐" else "" if text[-1] in "–—/" else " "
    return " "


def _resumes(waiting: Paragraph, paragraph: Paragraph, is_next: bool) -> bool:
    text, last = paragraph.pieces[0], waiting.pieces[-1]
    if CAPTION.match(text) or _BULLET.match(text) or _ITEM.match(text):
        return False
    is_sentence = paragraph.is_prose or bool(FINISHED.search(paragraph.pieces[-1][-12:]))
    if text[0].islower():
        return is_sentence or paragraph.is_cut
    return is_sentence and (bool(_DANGLING.search(last[-6:])) or (is_next and waiting.is_prose))


def _resumed(waiting: Paragraph, paragraph: Paragraph) -> Paragraph:
    """Add a paragraph to the one that it continues, and give the one that now ends the text."""
    end, rest = paragraph.text, ""
    if paragraph.page != waiting.page:
        end, rest = split_after_sentence(end)
    waiting.pieces += [_joint(waiting.pieces[-1]), end]
    waiting.is_cut = paragraph.is_cut and not rest
    paragraph.pieces = [rest]
    return paragraph if rest else waiting
