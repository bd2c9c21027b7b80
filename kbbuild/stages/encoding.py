"""Keep the encoder's vectors between builds, so that only new phrases are encoded."""

from pathlib import Path

import numpy as np
import polars as pl

from kbbuild.encoder import load_encoder
from kbbuild.files import digest, replacing


def phrase_vectors(name: str, phrases: list[str], *, cache: Path | None) -> np.ndarray:
    """Give the phrases' vectors. The cache is left with these phrases and no others."""
    encoder = load_encoder(name)
    # A folder may come to hold another model, so the file is named for what the model says.
    probe = encoder.phrases(["a phrase"])
    path = cache / f"{digest(probe.tobytes())}.parquet" if cache else None
    wanted = pl.Series("phrase", phrases, pl.String)
    known = pl.DataFrame({"phrase": wanted.clear(), "vector": probe[:0]})
    if path and path.is_file():
        known = pl.read_parquet(path)
    new = wanted.filter(~wanted.is_in(known["phrase"].implode())).unique(maintain_order=True)
    known = pl.concat([known, pl.DataFrame({"phrase": new, "vector": encoder.phrases(list(new))})])
    found = wanted.to_frame().join(known, on="phrase", how="left", maintain_order="left")
    if path:
        with replacing(path) as aside:
            found.unique("phrase").write_parquet(aside, compression="uncompressed")
    return found["vector"].to_numpy()
