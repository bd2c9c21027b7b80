import random
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from kbbuild.corpus import tagger
from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.columns import Tag
from kbbuild.corpus.features import NO_TAG, Features, history_rows
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.corpus.model import load_model
from kbbuild.corpus.sentences import split_sentences
from kbbuild.corpus.suffixes import LETTER_BITS, WORD_START, Spellings
from kbbuild.corpus.tokens import tokenise
from kbbuild.corpus.words import describe

SAMPLE = Path(__file__).parents[2] / "data" / "corpus" / "gulf-coast"


@pytest.mark.parametrize(
    ("language", "text", "tags"),
    [
        ("en", "The rotor turns.", "DET NOUN VERB PUNCT"),
        ("en", "Waves erode sandy beaches in Florida", "NOUN VERB ADJ NOUN ADP PROPN"),
        ("en", "SALT MARSH LOSS", "NOUN NOUN NOUN"),
        ("en", "It is at www.a.test", "PRON AUX ADP X"),
        ("fr", "L'insuffisance cardiaque progresse.", "DET NOUN ADJ VERB PUNCT"),
        ("nl", "De axiale machine levert stroom.", "DET ADJ NOUN VERB NOUN PUNCT"),
        ("es", "Las turbinas generan energía eléctrica.", "DET NOUN VERB NOUN ADJ PUNCT"),
        ("de", "Die Anlagen erzeugen elektrische Energie.", "DET NOUN VERB ADJ NOUN PUNCT"),
    ],
)
def test_tags(language, text, tags):
    assert [Tag(tag).name for tag in annotate_texts([text], language).tag] == tags.split()


LEMMAS = {
    "en": (
        "The {} are here.",
        "estuaries=estuary leaves=leaf axes=axis bearings=bearing data=data MPAs=mpa AIDS=aids "
        "larvae=larva analyses=analysis species=species Andes=andes fetches=fetch",
    ),
    "fr": ("Les {} sont ici.", "chevaux=cheval travaux=travail éoliennes=éolienne cours=cours"),
    "nl": ("De {} zijn hier.", "golven=golf auto's=auto windsnelheden=windsnelheid palen=paal"),
    "es": ("Los {} están aquí.", "peces=pez volúmenes=volumen aerogeneradores=aerogenerador"),
    "de": ("Die {} sind hier.", "Bäume=baum Rotorblätter=rotorblatt Spannungen=spannung"),
}


@pytest.mark.parametrize("language", LEMMAS)
def test_lemmas(language):
    frame, pairs = LEMMAS[language]
    expected = dict(pair.split("=") for pair in pairs.split())
    corpus = annotate_texts([frame.format(form) for form in expected], language)
    lemmas = corpus.lemmas.gather(corpus.lemma[corpus.sentence_start[:-1] + 1])
    assert dict(zip(expected, lemmas, strict=True)) == expected


def test_the_decoder_agrees_with_one_that_takes_a_token_at_a_time(monkeypatch):
    monkeypatch.setattr("kbbuild.corpus.features._BLOCK", 100)
    text = min(SAMPLE.iterdir()).read_text(encoding="utf-8")
    model = load_model("en")
    tokens, starts = split_sentences(tokenise(pl.Series([text]), "en"), "en")
    features = Features(*describe(tokens, starts, model), starts)
    columns = [row[word] for at, word in features.word_at.items() for row in features.word_rows(at)]
    columns += features.context_rows()
    states, expected = features.history_states(), []
    for position, starts_sentence in enumerate(starts):
        if starts_sentence:
            earlier = [NO_TAG, NO_TAG]
        history = [earlier[-1], earlier[-2], Tag.VERB in earlier or Tag.AUX in earlier]
        rows = history_rows(states[:, [position]], *np.array(history, np.uint32)[:, None])
        rows = [*rows[:, 0], *(column[position] for column in columns)]
        earlier.append(int(model.weights[rows].astype(int).sum(axis=0).argmax()))
        expected.append(earlier[-1])
    assert len(set(expected)) > 10
    assert tagger.decode(features, starts, model.weights).tolist() == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_suffix_trees_agree_with_a_plain_walk(language):
    tree = load_model(language).possible_tags
    child = {key: row + 1 for row, key in enumerate(tree.keys.tolist())}

    def walk(word):
        node = 0
        for letter in [*map(ord, reversed(word)), WORD_START]:
            if (node << LETTER_BITS | letter) not in child:
                break
            node = child[node << LETTER_BITS | letter]
        return tree.values[node]

    draw = random.Random(0)
    words = ["".join(draw.choices("aeinrstd海", k=draw.randint(1, 6))) for _ in range(300)]
    words += sorted(LANGUAGES[language].function_words)
    assert tree.look_up(Spellings.of(pl.Series(words))).tolist() == list(map(walk, words))
