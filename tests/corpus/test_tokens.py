import random

import numpy as np
import pytest

from kbbuild.corpus.annotation import annotate_texts
from kbbuild.corpus.languages import LANGUAGES
from kbbuild.corpus.sentences import MAX_SENTENCE


def forms_of(corpus):
    return corpus.forms.gather(corpus.form).to_list()


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "It didn't reach O'Brien's dune.", "It did n't reach O'Brien 's dune ."),
        ("en", "Use C++, C# and Na+/K+ in R&D.", "Use C++ , C# and Na+ / K+ in R&D ."),
        ("en", "PM2.5 rose 1,200.5% (3-5 m).", "PM2.5 rose 1,200.5 % ( 3 - 5 m ) ."),
        ("en", "See https://a.test/b-c, or a@b.test.", "See https://a.test/b-c , or a@b.test ."),
        ("en", "The U.S. coast, e.g. Fig. 2", "The U.S. coast , e.g. Fig. 2"),
        ("en", "ero\u00adsion\u00a0of\x07cafe\u0301s", "erosion of cafe\u0301s"),
        ("fr", "L’eau qu'il boit aujourd'hui", "L’ eau qu' il boit aujourd'hui"),
        ("nl", "De auto's rijden 's nachts", "De auto's rijden 's nachts"),
        ("de", "Das sind z. B. CO2-Werte.", "Das sind z. B. CO2 - Werte ."),
        ("es", "¿Vino el Sr. García?", "¿ Vino el Sr. García ?"),
    ],
)
def test_tokens(language, text, tokens):
    assert forms_of(annotate_texts([text], language)) == tokens.split(" ")


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", "Dr. Smith saw E. coli in Fig. 2.| It grew."),
        ("en", "They lack vitamin D.| Patients wait 5 min.| John F. Kennedy spoke."),
        ("en", 'It is in the U.S.| The coast is long!| "Is it?"| Yes.'),
        ("en", "Waves reach the shore.|The tide turns."),
        ("en", "waves break.| tides turn."),
        ("en", "Coastal erosion|\nWaves take the sand away from the\nbeach in winter."),
        ("en", "1. Introduction|\n\nIt holds:|\n- sand|\n- gravel"),
        ("en", "Name|\tDepth|\r\nMobile Bay|\t3 m"),
        ("fr", "M. Dupont dit : « Oui. »| Il part."),
        ("de", "Am 3. Oktober kam Dr. Weber.| Er blieb."),
    ],
)
def test_sentences(language, sentences):
    corpus = annotate_texts([sentences.replace("|", "")], language)
    assert corpus.sentence_text.to_list() == [" ".join(s.split()) for s in sentences.split("|")]


def test_a_hyphen_at_a_line_end_still_joins():
    corpus = annotate_texts(["The sand is carried along by a strong wave-\ndriven current."])
    assert "wave-driven current" in corpus.sentence_text.item()


@pytest.mark.parametrize("unit", ["offshore wind turbine, ", "the offshore wind turbine stops "])
def test_text_with_no_sentence_ends_is_cut_between_phrases(unit):
    corpus = annotate_texts([unit * 500])
    assert np.diff(corpus.sentence_start).max() <= MAX_SENTENCE
    assert corpus.sentence_text.str.count_matches("offshore wind turbine").sum() == 500


def test_text_with_no_pause_is_cut_anywhere():
    corpus = annotate_texts(["sand " * 600])
    assert np.diff(corpus.sentence_start).tolist() == [250, 250, 100]


PIECES = [
    *"the The l' d’ 's n't U.S. e.g. Dr. dunes Éole ΣΑΣ İ ß CO2 3.5 海岸 🌊 www.a.test/b".split(),
    *".,;!?()[]\"«»-–/_+#@'\u0301",
    *[" "] * 12,
    *["\n", "\n\n", "\r\n", "\t", "\f", "\0", "\u00a0", "\u2028"],
]


def random_texts(seed):
    draw = random.Random(seed)
    return ["".join(draw.choices(PIECES, k=draw.choice([0, 1, 3, 40, 900]))) for _ in range(12)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_text_is_kept_whole_and_offsets_point_at_the_tokens(language):
    texts = random_texts(language)
    corpus = annotate_texts(texts, language)
    forms, position = np.array(forms_of(corpus), dtype=object), np.arange(len(corpus))
    assert corpus.text(position, position + 1).to_list() == forms.tolist()
    for number, text in enumerate(texts):
        assert "".join(forms[corpus.document == number]) == "".join(text.replace("\0", "").split())
    assert np.diff(corpus.sentence_start).min() > 0
    assert corpus.forms.is_sorted()
    assert corpus.forms.is_unique().all()
    assert "" not in corpus.lemmas


@pytest.mark.parametrize("texts", [[], [""], [" \n", "\0"]])
def test_nothing_gives_an_empty_corpus(texts):
    assert len(annotate_texts(texts)) == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_document_affects_another(language):
    # Shards are cached, so a rebuild equals a clean build only if this holds.
    texts = [*random_texts(f"{language} 2"), "the U.S.", "Dunes grow", ". It is Dr", "- a"]

    def rows(corpus):
        lemmas = corpus.lemmas.gather(corpus.lemma)
        return list(zip(forms_of(corpus), lemmas, corpus.tag, corpus.start_char, strict=True))

    together = rows(annotate_texts(texts, language))
    assert together == [row for text in texts for row in rows(annotate_texts([text], language))]
