"""The phrases that a corpus sets out to define, which are terms however rare they are."""

import polars as pl

_ARTICLE = {
    "en": r"the term|the|an?",
    "fr": r"le terme|le|la|les|une?",
    "es": r"el término|el|la|los|las|una?",
    "de": r"der begriff|der|die|das|eine?",
    "nl": r"de term|de|het|een",
}
# Wordings that define wherever they stand...
_DEFINING = {
    "en": r" (?:refers to|(?:is|are) defined as) |: an? ",
    "fr": r" (?:désigne|se définit comme) | ?: une? ",
    "es": r" (?:se refiere a|se define como) |: una? ",
    "de": r" (?:bezeichnet|ist definiert als) |: eine? ",
    "nl": r" (?:verwijst naar|wordt gedefinieerd als) |: een ",
}
# ...and those that do so when they open a document.
_OPENING = {
    "en": r" (?:is|was) an? | is the (?:\w+ ){1,3}(?:of|that|which|where|by|between) ",
    "fr": r" est une? ",
    "es": r" es una? ",
    "de": r" ist eine? ",
    "nl": r" is een ",
}
_OPENING_SENTENCES = 2
# A phrase with its acronym, or a name of several words, is introduced wherever it stands.
_INTRODUCED = r"^(?:[\w' -]{3,70} \(\p{Lu}{2,}\w*\)|(?:\p{Lu}\w+ ){2,}\p{Lu}\w+) (?:is|es|est|ist) "


def headwords(sentences: pl.DataFrame, forms: pl.DataFrame, language: str) -> pl.Series:
    """Give the candidates that open a defining sentence. Takes annotate/sentences, extract/forms.

    This is a glance at the wording, made before there are concepts to parse for.
    """
    if language not in _DEFINING:
        return forms["term_id"].clear()

    def before(wording: str, among: pl.Expr) -> pl.LazyFrame:
        article = rf"(?:(?:{_ARTICLE[language]}) |l['\u2019])?"
        phrase = rf"(?i)^{article}([\w' -]{{3,70}}?)(?: \([^()]*\))?(?:{wording})"
        # Capturing is slow, so it is left for the sentences that have the wording.
        worded = texts.filter(among).filter(text.str.contains(f"(?i){wording}"))
        return worded.select(form=text.str.extract(phrase).str.to_lowercase())

    text = pl.col("text")
    texts = sentences.select("document", text.str.head(160)).lazy()
    is_early = pl.int_range(pl.len()).over("document") < _OPENING_SENTENCES
    opening = before(_OPENING[language], is_early | text.str.contains(_INTRODUCED))
    defined = pl.concat([before(_DEFINING[language], pl.lit(True)), opening]).collect()
    spelt = forms.select("term_id", pl.col("form").str.to_lowercase())
    return spelt.join(defined, on="form", how="semi")["term_id"].unique().sort()
