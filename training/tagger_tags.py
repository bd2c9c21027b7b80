"""Map the teachers' tags to the conventions of the Universal Dependencies treebanks."""

import polars as pl

_DUTCH = {
    "N(eigen": "PROPN",
    "SPEC(deeleigen": "PROPN",
    "N(": "NOUN",
    "ADJ": "ADJ",
    "WW": "VERB",
    "TW(rang": "ADJ",
    "TW": "NUM",
    "LID": "DET",
    "VNW(aanw,adv": "ADV",
    "VNW(vb,adv": "ADV",
    "VNW(aanw,det,stan,prenom": "DET",
    "VNW(onbep,det,stan,prenom": "DET",
    "VNW(vb,det,stan,prenom": "DET",
    "VNW": "PRON",
    "VZ": "ADP",
    "VG(neven": "CCONJ",
    "VG": "SCONJ",
    "BW": "ADV",
    "TSW": "INTJ",
    "LET": "PUNCT",
}
_GERMAN = {
    "NN": "NOUN",
    "NE": "PROPN",
    "ADJ": "ADJ",
    "VV": "VERB",
    "VA": "AUX",
    "VM": "AUX",
    "ADV": "ADV",
    "PROAV": "ADV",
    "PWAV": "ADV",
    "AP": "ADP",
    "PTKVZ": "ADP",
    "PTK": "PART",
    "ART": "DET",
    "PPOSAT": "DET",
    "PDAT": "DET",
    "PIAT": "DET",
    "P": "PRON",
    "KON": "CCONJ",
    "KOKOM": "ADP",
    "KO": "SCONJ",
    "CARD": "NUM",
}


def dutch_tag(fine_tag: str) -> str:
    """Map a tag of the Corpus Gesproken Nederlands."""
    return next((tag for start, tag in _DUTCH.items() if fine_tag.startswith(start)), "X")


def german_tag(fine_tag: str) -> str:
    """Map a Stuttgart-Tübingen tag."""
    return next((tag for start, tag in _GERMAN.items() if fine_tag.startswith(start)), "X")


def universal_tags(silver: pl.DataFrame, lexicon: pl.DataFrame, language: str) -> pl.DataFrame:
    """Correct the column `tag`. X marks a token to learn nothing from."""
    tag, fine_tag = pl.col("tag"), pl.col("fine_tag")
    lower = pl.col("form").str.to_lowercase()
    if language == "nl":
        mapping = {each: dutch_tag(each) for each in silver["fine_tag"].unique()}
        silver = silver.with_columns(tag=fine_tag.replace_strict(mapping))
        # HanTa has no auxiliaries, and only the treebank can say when `hebben` is one.
        verbs = lexicon.filter(tag == "VERB")
        auxiliary = pl.col("lemma").is_in(["zijn", "worden", "kunnen", "moeten", "zullen", "mogen"])
        having = verbs.filter(pl.col("lemma") == "hebben")["form"].implode()
        adjectives = lexicon.filter((tag == "ADJ").all().over("form"))["form"].implode()
        corrections = [
            ((tag == "NOUN") & lower.is_in(adjectives), "ADJ"),
            ((tag == "VERB") & lower.is_in(verbs.filter(auxiliary)["form"].implode()), "AUX"),
            (lower.is_in(having), "X"),
        ]
    elif language == "de":
        corrections = [(fine_tag == "ADJD", "ADJ")]
    else:
        # In names such as "National Park", the treebanks keep an adjective's own tag.
        adjectives = lexicon.filter(tag == "ADJ")["form"].implode()
        count = (pl.col("form") == lower).sum().over(lower)
        as_adjective = ((pl.col("form") == lower) & (tag == "ADJ")).sum().over(lower)
        adjective = lower.is_in(adjectives) & (as_adjective > 0.7 * count)
        adjective |= (tag == "ADJ").mean().over(lower) > 0.4
        # On technical prose the teacher takes rare nouns for names, and strays from the lexicon.
        listed = lexicon.select(pl.col("form") + " " + tag).to_series().implode()
        stray = (
            tag.is_in(["NOUN", "VERB", "ADJ"])
            & lower.is_in(lexicon["form"].implode())
            & ~(lower + " " + tag).is_in(listed)
            & (pl.len().over(lower, tag) < 0.6 * pl.len().over(lower))
            & ~lower.str.contains("(ed|ing)$")
        )
        small_name = (tag == "PROPN") & pl.col("form").str.contains("^[a-z]+$")
        corrections = [
            (stray, "X"),
            (small_name, "X"),
            ((tag == "PROPN") & adjective & (tag.shift(-1) == "PROPN"), "ADJ"),
            (fine_tag == "WRB", "ADV"),
            (
                (tag == "ADP") & (fine_tag.shift(-1) == "VBG") & (_next("dependency") == "pcomp"),
                "SCONJ",
            ),
            ((tag == "SCONJ") & (pl.col("dependency") == "prep"), "ADP"),
            (fine_tag == "PDT", "DET"),
            (lower.is_in(["e.g.", "i.e.", "et", "al.", "cf."]), "ADV"),
            (lower.is_in(["vitro", "vivo", "situ", "etc."]), "NOUN"),
            (lower.is_in(["%", "/"]), "SYM"),
            (lower == "-", "PUNCT"),
        ]
    corrected = [pl.when(condition).then(pl.lit(new)) for condition, new in corrections]
    return silver.with_columns(tag=pl.coalesce(*corrected, tag.replace("SPACE", "X")))


def _next(column: str) -> pl.Expr:
    return pl.col(column).shift(-1)
