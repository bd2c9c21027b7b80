"""Find a term by any form that a user types."""

from functools import cached_property

import polars as pl

from kbbuild.terms.languages import profile_of
from kbbuild.terms.variants.stems import SHORT_ACRONYM, stems_of

_NO_LEMMAS = pl.DataFrame(schema={"lower": pl.String, "lemma": pl.String})


class TermLookup:
    """An index over `terms` (term_id, label) and `forms` (term_id, form, frequency).

    A text means the term that is written exactly so; failing that, one that differs in case;
    failing that, in hyphens, spaces, number or regional spelling. Where several terms fit, the
    one with the commoner form wins. Each index is built when it is first needed.
    """

    def __init__(self, terms: pl.DataFrame, forms: pl.DataFrame, language: str = "en") -> None:
        self._terms, self._forms, self._profile = terms, forms, profile_of(language)

    def find(self, text: str) -> int | None:
        """Give the term's id, or None."""
        found = self._find_written(text)
        return self._by_stem.get(self._stems(pl.Series([text]))[0]) if found is None else found

    def find_all(self, texts: pl.Series) -> pl.Series:
        """Give the id of each text's term, or null. For many texts, faster than `find`."""
        found = pl.Series("term_id", [self._find_written(text) for text in texts], dtype=pl.UInt32)
        missed = found.is_null().arg_true()
        if len(missed):
            stems = self._stems(texts.gather(missed))
            found.scatter(missed, pl.Series(map(self._by_stem.get, stems), dtype=pl.UInt32))
        return found

    def near(self, text: str, limit: int = 3) -> list[str]:
        """Suggest the labels that are closest to a text that was not found."""
        from rapidfuzz import fuzz, process

        labels = self._terms["label"].unique().sort().to_list()
        matches = process.extract(
            text, labels, scorer=fuzz.ratio, processor=str.lower, limit=limit, score_cutoff=70
        )
        return [label for label, _, _ in matches]

    def _find_written(self, text: str) -> int | None:
        text = " ".join(text.split())
        found = self._by_form.get(text)
        return self._by_lower.get(text.lower()) if found is None else found

    def _stems(self, texts: pl.Series) -> pl.Series:
        return stems_of(texts.str.to_lowercase(), self._profile, _NO_LEMMAS)

    @cached_property
    def _ranked(self) -> pl.DataFrame:
        """Forms and labels, the best claim last, where it overwrites the others in an index."""
        return (
            pl.concat(
                [
                    self._forms.select("term_id", "form", "frequency").join(
                        self._terms.select("term_id"), on="term_id", how="semi"
                    ),
                    self._terms.select("term_id", form="label", frequency=0),
                ],
                how="vertical_relaxed",
            )
            # `Aids` is more likely to mean `aids` than `AIDS`.
            .with_columns(word=~pl.col("form").str.contains(SHORT_ACRONYM))
            .sort("word", "frequency", "term_id", descending=[False, False, True])
        )

    def _index(self, texts: pl.Series) -> dict[str, int]:
        return dict(zip(texts.to_list(), self._ranked["term_id"].to_list(), strict=True))

    @cached_property
    def _by_form(self) -> dict[str, int]:
        return self._index(self._ranked["form"])

    @cached_property
    def _by_lower(self) -> dict[str, int]:
        return self._index(self._ranked["form"].str.to_lowercase())

    @cached_property
    def _by_stem(self) -> dict[str, int]:
        # With their capitals, so that `aid` does not find `AIDS`.
        return self._index(stems_of(self._ranked["form"], self._profile, _NO_LEMMAS))
