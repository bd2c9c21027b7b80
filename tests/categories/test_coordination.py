import pytest

from kbbuild.categories.coordination import coordinated, noun_phrases
from kbbuild.corpus.columns import Corpus


@pytest.mark.parametrize(
    ("language", "text", "pairs"),
    [
        ("en", "We found sand, fine silt and the clay.", {"clay sand", "clay silt", "sand silt"}),
        ("en", "We found quartz, a mineral.", set()),
        ("en", "We found sand. And gravel is rare.", set()),
        ("fr", "Il vend du sable et de la pierre.", {"pierre sable"}),
    ],
)
def test_members_of_one_list_are_paired(build, language, text, pairs):
    tables = build("annotate", text, params={"language": language})
    corpus = Corpus.from_tables(language, lambda name: tables[f"annotate/{name}"])
    counts = coordinated(corpus, noun_phrases(corpus), len(corpus.lemmas))
    assert (counts != counts.T).nnz == 0
    words = corpus.lemmas.to_list()
    assert {
        f"{words[a]} {words[b]}" for a, b in zip(*counts.nonzero(), strict=True) if a < b
    } == pairs
