"""Stack a page's lines into blocks, and put the blocks in reading order."""

from dataclasses import dataclass

from kbbuild.corpus.readers.pdf.lines import Line

_DOUBLE_SPACED = 2.6  # ems between baselines
_OPEN_BLOCKS = 12  # enough for the columns of a page that is drawn row by row
_LABEL = 20  # characters
_ORDERED = 30  # the largest blocks are ordered by place; others stay with the next one drawn


@dataclass(slots=True, eq=False)
class Block:
    """Evenly spaced lines of one size, each under the last."""

    lines: list[Line]
    left: float
    right: float
    size: float
    leading: float = 0


def same_size(one: float, other: float) -> bool:
    return abs(one - other) < 0.07 * one


def page_blocks(lines: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        block = _above(line, blocks)
        if block is None:
            blocks.append(Block([line], line.left, line.right, line.size))
            continue
        step = line.y - block.lines[-1].y
        if len(block.lines) == 2 and step < 0.8 * block.leading:  # the first line stood apart
            second = block.lines.pop()
            block.left, block.right = block.lines[0].left, block.lines[0].right
            blocks.append(block := Block([second], second.left, second.right, second.size))
        block.leading = min(block.leading or step, step)
        block.lines.append(line)
        block.size = max(block.size, line.size)
        block.left, block.right = min(block.left, line.left), max(block.right, line.right)
    return _in_reading_order(blocks)


def _above(line: Line, blocks: list[Block]) -> Block | None:
    """Find the block that a line continues."""
    for block in blocks[: -_OPEN_BLOCKS - 1 : -1]:
        last = block.lines[-1]
        step = line.y - last.y
        if line.left < block.right and block.left < line.right and step > 0.5 * line.size:
            limit = 1.25 * block.leading or _DOUBLE_SPACED * line.size
            # Code and small capitals are set a little smaller, on the same grid of lines.
            is_mixed = abs(block.size - line.size) < 0.2 * line.size and len(last.text) > 40
            is_mixed = is_mixed and step < (1.05 * block.leading or 1.45 * line.size)
            return (
                block if step <= limit and (same_size(block.size, line.size) or is_mixed) else None
            )
    return None


def _in_reading_order(blocks: list[Block]) -> list[Block]:
    """Order blocks by the two rules of Breuel (2003), and otherwise as they were drawn.

    A block comes before one that is below it in its column. It comes before one to its right,
    unless a block that spans both lies between them.
    """
    sizes = {block: sum(len(line.text) for line in block.lines) for block in blocks}
    largest = set(
        sorted((b for b in blocks if sizes[b] > _LABEL), key=lambda b: -sizes[b])[:_ORDERED]
    )
    groups: list[list[Block]] = [[]]
    for block in blocks:
        groups[-1].append(block)
        if block in largest:
            groups.append([])
    rest = groups.pop()
    boxes = [(b.left, b.right, b.lines[0].y, b.lines[-1].y) for *_, b in groups]
    later: list[list[int]] = [[] for _ in boxes]
    waiting = [0] * len(boxes)
    for one, (left, right, top, _) in enumerate(boxes):
        # The blocks above that reach well to the right of this one.
        above = [(y, r) for x, r, y, _ in boxes if y < top and x < right < r - 20]
        for other, (other_left, other_right, other_top, other_bottom) in enumerate(boxes):
            if right <= other_left:
                before = not above or not any(y > other_bottom and r > other_left for y, r in above)
            else:
                before = left < other_right and top < other_top
            if before:
                later[one].append(other)
                waiting[other] += 1
    ordered, pending = [], list(range(len(boxes)))
    while pending:
        pending.remove(chosen := min(pending, key=waiting.__getitem__))
        ordered += groups[chosen]
        for other in later[chosen]:
            waiting[other] -= 1
    return ordered + rest
