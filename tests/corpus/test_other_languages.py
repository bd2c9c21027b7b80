import sys

import polars as pl
import pytest

from kbbuild.corpus.columns import Tag
from kbbuild.corpus.conllu import read_conllu
from kbbuild.corpus.spacy_model import SpacyAnnotator
from kbbuild.errors import BuildError


def conllu(*sentences):
    """Expand `id form lemma tag misc` words, parted by commas, to ten fields."""

    def line(word):
        fields = [*word.split(), "_"]
        return "\t".join([*fields[:4], *"_____", fields[4]])

    return "".join("# a note\n" + "\n".join(map(line, s.split(", "))) + "\n\n" for s in sentences)


ITALIAN = conllu(
    "1 L' il DET SpaceAfter=No, 2 erosione erosione NOUN, 3 costiera costiero ADJ, "
    "4-5 della _ _, 4 di di ADP, 5 la il DET, 6 baia baia NOUN SpaceAfter=No, 7 . . PUNCT",
    "1 Erosioni erosione NOUN, 2 costiere costiero ADJ, 2.1 sono essere AUX, 3 nord-est _ ADV",
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllu_reads_as_it_was_written(line_end):
    corpus = read_conllu([ITALIAN.replace("\n", line_end)], "it", ["a"])
    assert corpus.sentence_text.to_list() == [
        "L'erosione costiera della baia.",
        "Erosioni costiere nord-est",
    ]
    lemmas = "il erosione costiero di baia . erosione costiero nord - est"
    assert corpus.lemmas.gather(corpus.lemma).to_list() == lemmas.split()
    tags = "DET NOUN ADJ ADP NOUN PUNCT NOUN ADJ ADV PUNCT ADV"
    assert [Tag(tag).name for tag in corpus.tag] == tags.split()


def test_words_that_spell_their_token_stay_words():
    text = conllu("1-2 don't _ _, 1 do do AUX, 2 n't not PART, 3 go go VERB")
    corpus = read_conllu([text], "en", ["a"])
    assert (corpus.sentence_text.item(), corpus.start_char.tolist()) == ("don't go", [0, 2, 6])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1 baia baia NOUN\n", "ten tab-separated fields"),
        (conllu("x baia baia NOUN"), "word number"),
        (conllu("1 baia baia NN"), "Universal Dependencies tag"),
    ],
)
def test_bad_conllu_is_explained(text, problem):
    with pytest.raises(BuildError, match=f"b.conllu: the line .*baia.*{problem}"):
        read_conllu([ITALIAN, text], "it", ["a.conllu", "b.conllu"])


def test_conllu_gives_terms_in_any_language(build):
    tables = build("select", [], files={"corpus/a.conllu": ITALIAN}, params={"language": "it"})
    assert tables["select/terms"].filter(label="erosione costiera")["frequency"].item() == 2


def test_plain_text_in_another_language_says_what_to_supply(build):
    with pytest.raises(BuildError, match=r"`it` is not built in.*spacy_model.*CoNLL-U"):
        build("annotate", "La baia.", params={"language": "it"})


def test_a_missing_spacy_is_an_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(BuildError, match="`spacy` extra"):
        SpacyAnnotator("it_core_news_sm", "it")


def test_a_spacy_model_in_a_folder(build, tmp_path):
    nlp = pytest.importorskip("spacy").blank("it")
    nlp.to_disk(tmp_path / "blank")
    ruler = nlp.add_pipe("attribute_ruler")
    for forms, tag in (("erosione erosioni", "NOUN"), ("costiero costiera costiere", "ADJ")):
        ruler.add([[{"LOWER": {"IN": forms.split()}}]], {"POS": tag, "LEMMA": forms.split()[0]})
    nlp.to_disk(model := tmp_path / "model")

    params = {"language": "it", "annotation": {"spacy_model": str(model)}}
    tables = build("extract", "Titolo\n\nL'erosione costiera. Le erosioni costiere.", params=params)
    assert len(tables["annotate/sentences"]) == 3
    assert tables["extract/candidates"].filter(label="erosione costiera")["frequency"].item() == 2
    for name, language, problem in [
        ("model", "pt", "is for the language it"),
        ("absent", "it", "cannot load"),
        ("blank", "it", "no parts of speech"),
    ]:
        with pytest.raises(BuildError, match=problem):
            SpacyAnnotator(str(tmp_path / name), language).annotate(pl.Series(["La baia."]))
