"""Time the names stage on the coastal corpus with a zipped GeoNames dump of made-up rows.

python benchmarks/entities_dump.py DATA [--rows 12000000]

The rows imitate the full dump: a fifth are landforms, names are Zipf-distributed words of five
languages, so that the commonest have thousands of namesakes, and a third have alternate names.
"""

import argparse
import resource
import shutil
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import wordfreq

from kbbuild.stages.memory import run_in_memory

BLOCK = 250_000
# Feature class and code, the generic word, and the share of rows.
FEATURES = pl.DataFrame(
    [
        ("H", "STM", " Creek", 0.07),
        ("H", "STM", " River", 0.05),
        ("H", "LK", " Lake", 0.035),
        ("T", "ISL", " Island", 0.02),
        ("H", "BAY", " Bay", 0.01),
        ("H", "STMI", "", 0.015),
        ("P", "PPL", "", 0.4),
        ("S", "SCH", " School", 0.2),
        ("T", "MT", " Mountain", 0.2),
    ],
    ["class", "code", "generic", "share"],
    orient="row",
)


def write_dump(path: Path, n_rows: int) -> None:
    generator = np.random.default_rng(0)
    lists = (wordfreq.top_n_list(code, 60_000)[300:] for code in ("en", "es", "fi", "pl", "pt"))
    words = pl.Series([word for rank in zip(*lists, strict=False) for word in rank])
    words = words.filter(words.str.contains(r"^\p{L}+$")).str.to_titlecase()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        file = archive.open("allCountries.txt", "w", force_zip64=True)
        for first in range(0, n_rows, BLOCK):
            rows = FEATURES[generator.choice(len(FEATURES), BLOCK, p=FEATURES["share"].to_numpy())]
            ranks = (100 * (len(words) / 100) ** generator.random((2, BLOCK))).astype(int) - 100
            name = words.gather(ranks[0]) + rows["generic"]
            towns = generator.random(BLOCK) < 0.006
            fields = [
                np.arange(first, first + BLOCK) + 20_000_000,
                name,
                name,
                (name + "," + words.gather(ranks[1])).set(pl.Series(ranks[1] % 3 > 0), None),
                generator.uniform(-55, 70, BLOCK).round(5),
                generator.uniform(-180, 180, BLOCK).round(5),
                rows["class"],
                rows["code"],
                *("XX", None, "01", None, None, None),
                towns * 50_000,
                *(None, 100, "America/Sao_Paulo", "2021-09-07"),
            ]
            table = pl.DataFrame({str(number): field for number, field in enumerate(fields)})
            file.write(table.write_csv(separator="\t", include_header=False).encode())
        file.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=12_000_000)
    arguments = parser.parse_args()
    tables = run_in_memory("annotate", data=arguments.data / "coastal")
    with tempfile.TemporaryDirectory() as folder:
        gazetteer = Path(folder, "gazetteer")
        gazetteer.mkdir()
        for path in (arguments.data / "coastal" / "gazetteer").iterdir():
            shutil.copyfile(path, gazetteer / path.name)
        write_dump(gazetteer / "allCountries.zip", arguments.rows)
        start, start_cpu = time.perf_counter(), time.process_time()
        entities = run_in_memory("names", data=Path(folder), tables=tables)["names/entities"]
    print(
        f"{arguments.rows:,} rows: {time.perf_counter() - start:.1f} s "
        f"({time.process_time() - start_cpu:.1f} s of CPU), at most "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB; {len(entities):,} "
        f"entities, with up to {entities['n_namesakes'].max():,} namesakes"
    )


if __name__ == "__main__":
    main()
