"""The head of a noun phrase, and the shorter phrases that name something broader."""

from collections.abc import Collection, Iterator, Sequence

from kbbuild.corpus.columns import Tag

HEAD_FIRST_LANGUAGES = ("es", "fr")
NOMINAL = (Tag.NOUN, Tag.PROPN)
_FUNCTION_TAGS = (Tag.ADP, Tag.DET, Tag.CCONJ, Tag.PART, Tag.PUNCT, Tag.SYM, Tag.ADV)

# What follows one of these words is what the phrase is not: a non-metal is no metal.
PRIVATIVE = frozenset(
    "anti ex fake faux former imitation mock nicht niet no non not pseudo quasi schein schijn "
    "semi".split()
)
# Bound prefixes that move the referent: a sub-surface is no surface.
_DISPLACING = frozenset("by cross de inter intra mid off on out over post pre sub under up".split())


def head_index(tags: Sequence[int], joined: Collection[int], language: str) -> int:
    """Find the head word. `joined` holds the words that a hyphen ties to the word before.

    French and Spanish put the head first. English, Dutch and German put it last, or before the
    first preposition (`rate of erosion`), unless hyphens make that part of a modifier
    (`time-of-flight camera`).
    """
    if language in HEAD_FIRST_LANGUAGES:
        before = _first_complement(tags, joined)
        return next((index for index in range(before) if tags[index] in NOMINAL), 0)
    return _first_complement(tags, joined) - 1


def broader_spans(
    words: Sequence[str], tags: Sequence[int], joined: Collection[int], language: str
) -> Iterator[tuple[int, int]]:
    """Give the shorter spans that keep the head and cut no modifier in two, longest first."""
    # A coordination has two heads: `ebb and flow` is not a flow.
    if Tag.CCONJ in tags and tags[tags.index(Tag.CCONJ) - 1] in NOMINAL:
        return
    if tags[0] == Tag.ADP and len(words) == 2:  # `in situ`
        return
    n_words, head = len(words), head_index(tags, joined, language)
    if head and words[head - 1] in PRIVATIVE:
        return
    starts = [0] + [
        start
        for start in range(1, head + 1)
        if words[start - 1] not in PRIVATIVE
        and tags[start] != Tag.CCONJ
        # `wind-turbine` is a turbine, but `horizontal-axis turbine` is no `axis turbine`.
        and (start not in joined or (start == head and words[start - 1] not in _DISPLACING))
    ]
    ends = [n_words] + [
        end
        for end in range(head + 1, n_words)
        if end not in joined
        and tags[end - 1] not in _FUNCTION_TAGS
        and (language in HEAD_FIRST_LANGUAGES or tags[end] in (Tag.ADP, Tag.DET))
    ]
    spans = [(start, end) for start in starts for end in ends if end - start < n_words]
    yield from sorted(spans, key=lambda span: (span[0] - span[1], span[0]))


def _first_complement(tags: Sequence[int], joined: Collection[int]) -> int:
    """Find where the first prepositional or genitive complement starts, or else the end."""
    for index in range(1, len(tags) - 1):
        inside_modifier = index in joined and len(tags) - 1 not in joined
        if tags[index] in (Tag.ADP, Tag.DET) and not inside_modifier:
            return index
    return len(tags)
