"""Put the concepts that the corpus gives no broader one under general classes."""

import numpy as np
import polars as pl

from kbbuild.relations.hierarchy.classes import CLASSES, WITHIN
from kbbuild.relations.hierarchy.profiles import Profiles
from kbbuild.relations.hierarchy.proposals import PAIR
from kbbuild.relations.hierarchy.upper_labels import UPPER_PARENTS

_IS_ROOT = np.array([UPPER_PARENTS[name] is None for name in CLASSES])
_FOR_NAMES = np.isin(CLASSES, ["place", "organisation"])
_LIKELY, _SURE, _SURE_OF_NAME = 0.55, 0.65, 0.85
# The lexicon files many natural processes as acts or states.
_NEEDED = np.where(np.isin(CLASSES, ["activity", "condition"]), 0.92, _SURE)
_NAME_CONFIDENCE, _GUESS_CONFIDENCE = 0.9, 0.5


def upper_links(
    orphans: pl.Series,
    profiles: Profiles,
    probability: np.ndarray,
    classes: dict[str, int],
    refused: pl.DataFrame,
) -> pl.DataFrame:
    """Link each orphan to the narrowest class that is likely, with that likelihood as confidence.

    Failing that, a name goes to `named entity`, and a common noun to `process`, `attribute` or, as
    the last resort, `entity`. A class that is missing or `refused` gives way to the wider one.
    """
    rows = orphans.to_numpy()
    mass = probability[rows] @ WITHIN
    is_name, minor_sense = profiles.table["is_name", "minor_sense"][rows].to_numpy().T.astype(bool)
    entity = CLASSES.index("entity")
    mass[:, entity] = np.maximum(mass[:, entity], _GUESS_CONFIDENCE)

    root = np.where(
        _IS_ROOT & ((mass >= _LIKELY) | (np.arange(len(CLASSES)) == entity)), mass, 0
    ).argmax(axis=1)
    root[is_name] = CLASSES.index("name")
    sure = np.where(
        is_name[:, None], _FOR_NAMES & (mass >= _SURE_OF_NAME), ~_IS_ROOT & (mass >= _NEEDED)
    )
    # The lexicon and the vector both describe a term's dominant sense.
    sure[minor_sense] = False
    choice = np.where(sure.any(axis=1), sure.argmax(axis=1), root)
    mass[:, CLASSES.index("name")] = _NAME_CONFIDENCE
    confidence = mass[np.arange(len(rows)), choice].clip(0, 0.95) * np.where(minor_sense, 0.7, 1)

    chosen = pl.DataFrame(
        {
            "subject_id": orphans,
            "name": pl.Series(CLASSES).gather(choice),
            "confidence": confidence.round(2),
        }
    )
    parents = chosen.with_columns(
        pl.col("name").replace_strict(UPPER_PARENTS, return_dtype=pl.String)
    )
    concepts = pl.DataFrame(
        list(classes.items()), {"name": pl.String, "object_id": pl.UInt32}, orient="row"
    )
    return (
        pl.concat([chosen, parents])
        .join(concepts, on="name", maintain_order="left")
        .join(refused, on=PAIR, how="anti", maintain_order="left")
        .unique("subject_id", keep="first", maintain_order=True)
        .select(*PAIR, "confidence", source=pl.lit("upper"))
    )
