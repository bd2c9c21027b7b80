"""The key under which spellings of one name meet."""

import polars as pl

_ABBREVIATIONS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort", "pt": "point"}


def folded(text: pl.Series) -> pl.Series:
    """Drop case, accents and apostrophes, and spell out `St` and the like."""
    text = text.cast(pl.String).str.normalize("NFKD").str.to_lowercase()
    text = text.str.replace_all(r"[\p{Mn}'’‘ʻʼ`]", "")
    for short, full in _ABBREVIATIONS.items():
        text = text.str.replace_all(rf"\b{short}\b", full)
    return text


def name_keys(text: pl.Series) -> pl.Series:
    """Fold names and close their gaps, so that `Half Moon Bay` is `Halfmoon bay`.

    A name's key is its tokens' keys joined, wherever a tokeniser cuts it.
    """
    return folded(text).str.replace_all(r"[\s.\-‐‑–]", "")
