from pathlib import Path

import polars as pl
import pytest

from kbbuild.corpus.cleaning.texts import cleaned


def clean(text, language="en", others=()):
    return cleaned(pl.Series([text, *others]), language)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ﬂood proﬁle\u00a0of cafe\u0301 sea\u2011wall", "flood profile of café sea-wall"),
        ("sedi\u00ad\nment\u200b ＡＢ\r\nx", "sediment AB\nx"),
        ("<i>Spartina</i> &amp; CO<inf>2</inf><br/>p < q", "Spartina & CO2\np < q"),
        ("Cliff ero-\nsion is fast", "Cliff erosion\nis fast"),
        ("the shore- \n  line.", "the shoreline."),
        ("a wave-\ndominated", "a wave-dominated"),
        ("in real-\ntime", "in real-time"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("Navier-\nStokes, 2-\nphase, X-\nray", "Navier-Stokes,\n2-phase,\nX-ray"),
        ("pre-\x02and post-storm dem-\x02and", "pre- and post-storm demand"),
        ("Waves erode (Smith et al., 2010; van der Meer and Lee 1998a, b).", "Waves erode."),
        ("It falls (e.g., Bruun, 1962, p. 4) and\n(Dean\n& Ng, 1991), then", "It falls and, then"),
        ("It is wide (40 m; NOAA, 2019).", "It is wide (40 m)."),
        ("Lee et al. (2010) saw it [3, 7–9], twice [1], [2].", "Lee et al. saw it, twice."),
        ("Erosion¹²,¹³ of rock.⁴ It", "Erosion of rock. It"),
    ],
)
def test_text_is_cleaned(text, expected):
    assert clean(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "CO₂ over 3 km², 10³ m³, m s⁻¹, ½ µm, R², ¹³C and Ca²⁺.",
        "Hurricane Sandy (2012) came (October 2012) before it (Hurricane Irma, 2017).",
        "The datum (NAVD 1988) held (since 1950) for years (1990–2010).",
        "x[1] lies in the interval [1, 5] or in [0, 1], as in a [2,3]-rearrangement.",
        "A mean <b> of AT&T; a dash -\nand a list:\n- one",
        "Contents\nReferences\nAppendix\n\nThe work began in 2010, and it was done by 2012.",
        "Dunes\n\nSources\n\nSand comes from rivers, which were dammed in 1950. It is now scarce.",
    ],
)
def test_clean_text_is_left_alone(text):
    assert clean(text) == text


def test_the_sample_corpus_is_left_alone():
    paths = sorted((Path(__file__).parents[3] / "data" / "corpus").rglob("*.txt"))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    assert len(texts) > 50
    assert cleaned(pl.Series(texts), "en").to_list() == texts


def test_the_corpus_decides_on_a_hyphen():
    assert clean("A mud-\nbank.", others=["Two mudbanks."]) == "A mudbank."
    assert clean("A shore-\nline.", others=["The Shore-line."]) == "A shore-line."
    assert clean("Die Küsten-\nlinie.", "de") == "Die Küstenlinie."


ENTRIES = [
    "Bruun, P. (1962). Sea-level rise as a cause of shore\nerosion. J. Waterways 88(1), 117-130.",
    "[2] R. G. Dean, Equilibrium beach profiles, 1991.",
    "NOAA (2019). Tide tables.",
    "4. Komar PD, Inman DL. Longshore sand transport. J Geophys Res. 1970;75:5914-27.",
]
AFTER = (
    "Methods\n\n"
    + "We surveyed the beach in 2010, when it was wide, and it has since thinned. " * 3
)


@pytest.mark.parametrize("heading", ["References", "7. LITERATURE CITED", "Bibliographie:"])
@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_a_reference_list_goes_and_what_follows_stays(heading, joint):
    text = f"Sand drifts.\n\n{heading}\n{joint.join(ENTRIES)}\n\n{AFTER}"
    assert clean(text).split() == f"Sand drifts. {AFTER}".split()


def test_a_list_without_a_heading_must_be_long_and_leaves_its_page_breaks():
    short, long = "\n".join(ENTRIES[:2]), "\n".join(ENTRIES) + "\f" + "\n".join(ENTRIES)
    assert "Bruun" in clean(f"Sand drifts.\n{short}")
    assert clean(f"Sand drifts.\n{long}\fMore.") == "Sand drifts.\n\f\fMore."


def test_references_can_be_kept():
    text = f"Sand drifts (Lee, 2001).\n\nReferences\n{ENTRIES[2]}"
    assert cleaned(pl.Series([text, None]), "en", drop_references=False).to_list() == [text, None]
