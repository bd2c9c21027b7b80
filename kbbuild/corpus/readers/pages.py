"""Put pages together, so that a page break never falls inside a sentence."""

import re
from collections import Counter

from kbbuild.corpus.readers.records import PAGE_BREAK

_SENTENCE_END = re.compile(
    r"""(?<!\bal)(?<!\bFig)(?<!\bEqs)(?<!\bFigs)(?<=[\w)\]%]{2})[.!?]["”’)]?[⁰¹²³⁴-⁹,–]*"""
    r"(?=\s+[A-ZÀ-Þ][a-zà-ÿ ])|(?=\n\n)"
)
FINISHED = re.compile(r"""[.!?:]["”’»)\]]*[⁰¹²³⁴-⁹,–\s]*\Z""")
_EDGE_LINES = 3
_PAGE_LINES = 5


def split_after_sentence(text: str) -> tuple[str, str]:
    """Divide a page's first words into the end of the last page's sentence, and the rest."""
    found = _SENTENCE_END.search(text)
    return (text[: found.end()], text[found.end() :].lstrip()) if found else (text, "")


def running_form(line: str) -> str:
    """Give what stays the same in a header from page to page."""
    return re.sub(r"[\d\s]+", "", line).lower()


def text_pages(text: str) -> str | None:
    """Tidy plain text that has form feeds between pages. None if they are only stray marks."""
    pages = [page.strip("\n").split("\n") for page in text.rstrip().split(PAGE_BREAK)]
    if len(pages) < 2 or text.count("\n") < _PAGE_LINES * len(pages):
        return None
    edges = [_edges(lines) for lines in pages]
    counts = Counter(form for edge in edges for form in set(edge.values()))
    least = max(min(3, len(pages)), len(pages) // 4)
    bodies = [
        "\n".join(
            line for at, line in enumerate(lines) if at not in edge or counts[edge[at]] < least
        ).strip()
        for lines, edge in zip(pages, edges, strict=True)
    ]
    for at in range(1, len(bodies)):
        if (
            bodies[at - 1]
            and not FINISHED.search(bodies[at - 1][-20:])
            and bodies[at][:1].islower()
        ):
            end, bodies[at] = split_after_sentence(bodies[at])
            bodies[at - 1] += "\n" + end
    return PAGE_BREAK.join(bodies)


def _edges(lines: list[str]) -> dict[int, str]:
    """Give the first and last lines of a page that could be headers or footers."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    outer = filled[:_EDGE_LINES] + filled[-_EDGE_LINES:]
    return {at: running_form(lines[at]) for at in outer if not re.search(r"[a-z]\.$", lines[at])}
