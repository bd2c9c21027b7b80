"""Apply the curator's word to named entities: parting their forms, and placing them."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from kbbuild.concepts.drafts import Draft
from kbbuild.corpus.columns import Corpus
from kbbuild.curation.actions import coordinates
from kbbuild.curation.conflicts import Row


@dataclass(frozen=True)
class Names:
    """The tables of the `names` stage."""

    entities: pl.DataFrame
    forms: pl.DataFrame
    mentions: pl.DataFrame


def kept_apart(names: Names, rows: Sequence[Row], corpus: Corpus) -> Names:
    """Make a new, unplaced entity of each form that the curator parts from its entity."""
    for row in (row for row in rows if row["action"] == "keep_apart"):
        pair = [row["subject"].lower(), row["value"].lower()]
        forms = names.forms.filter(pl.col("form").str.to_lowercase().is_in(pair))
        if forms["entity_id"].n_unique() == 1 and forms["form"].str.to_lowercase().n_unique() == 2:
            entity = names.entities.filter(entity_id=forms["entity_id"][0])
            leaving = pair[0] if entity["label"][0].lower() != pair[0] else pair[1]
            names = _part(names, entity, leaving, corpus)
    return names


def _part(names: Names, entity: pl.DataFrame, form: str, corpus: Corpus) -> Names:
    new_id = pl.lit(len(names.entities), pl.UInt32)
    is_old = pl.col("entity_id") == entity["entity_id"][0]

    def moved(text: pl.Expr) -> pl.Expr:
        leaves = is_old & (text.str.to_lowercase() == form)
        return pl.when(leaves).then(new_id).otherwise("entity_id").alias("entity_id")

    texts = corpus.text(names.mentions["start"].to_numpy(), names.mentions["end"].to_numpy())
    mentions = names.mentions.with_columns(moved(pl.lit(texts)))
    forms = names.forms.with_columns(moved(pl.col("form")))
    label = forms.filter(entity_id=new_id).sort("frequency", "form")["form"][-1]
    new = entity.select("type", entity_id=new_id, key=pl.lit(f"apart:{form}"), label=pl.lit(label))
    entities = pl.concat([names.entities, new], how="diagonal").drop("frequency")
    counts = mentions.group_by("entity_id").len("frequency")
    return Names(entities.join(counts, on="entity_id").sort("entity_id"), forms, mentions)


def entity_table(
    entities: pl.DataFrame, drafts: Sequence[Draft], concepts: pl.DataFrame, decisions: pl.DataFrame
) -> pl.DataFrame:
    """Give the entities that are concepts, placed where the curator says.

    An entity without coordinates takes those of one that was merged into it.
    """
    merged = pl.DataFrame(
        [(draft.entity_id, draft.final().entity_id) for draft in drafts if draft.merged_into],
        {"entity_id": pl.UInt32, "target": pl.UInt32},
        orient="row",
    )
    inherited = (
        entities.drop_nulls("latitude")
        .join(merged, on="entity_id", maintain_order="left")
        .select("latitude", "longitude", "geonames_id", entity_id="target")
        .join(
            entities.filter(pl.col("latitude").is_null()),
            on="entity_id",
            how="semi",
            maintain_order="left",
        )
        .unique("entity_id", keep="first")
    )
    entities = entities.update(inherited, on="entity_id")
    current = concepts.select("entity_id", "concept_id", "label", "frequency")
    table = entities.drop("label", "frequency").join(current, on="entity_id").sort("entity_id")
    places = pl.DataFrame(
        [
            (row["subject_id"], *coordinates(row["value"], row["place"]), True)
            for row in decisions.filter(action="place").unique("subject_id").to_dicts()
        ],
        {"concept_id": pl.UInt32, "latitude": pl.Float64, "longitude": pl.Float64, "curated": bool},
        orient="row",
    ).with_columns(geonames_id=pl.lit(None, table.schema["geonames_id"]))
    table = table.with_columns(curated=False)
    return table.update(places, on="concept_id", include_nulls=True).sort("entity_id")
