"""Read gazetteers: GeoNames dumps as published, and the user's own tables."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import IO

import polars as pl

from kbbuild.entities.degrees import degrees
from kbbuild.entities.keys import folded, name_keys
from kbbuild.entities.types import FEATURE_CODES, LANDFORMS, type_name
from kbbuild.errors import BuildError
from kbbuild.files import shown, unreadable
from kbbuild.inputs.tables import read_table

# One row for each name of each entry. `name` is the entry's own, `form` this row's.
NAMES = pl.Schema(
    {
        "entry": pl.UInt32,
        "name": pl.String,
        "type": pl.String,
        "latitude": pl.Float64,
        "longitude": pl.Float64,
        "country": pl.String,
        "region": pl.String,
        "geonames_id": pl.Int64,
        "form": pl.String,
        "key": pl.String,
    }
)
TOWN = "(town)"  # the type of GeoNames' larger towns, which only help to place other names
MIN_TOWN_POPULATION = 15_000
BLOCK_BYTES = 16_000_000
_FIELDS = 19
_PREFIX = 4
# A table's optional columns, and the headers that each goes by.
_COLUMNS = {
    "latitude": ("latitude", "lat", "y"),
    "longitude": ("longitude", "lon", "lng", "long", "x"),
    "country": ("country", "country_code"),
    "region": ("region", "state", "province"),
    "others": ("alternate_names", "alternatenames", "alternative_names", "synonyms", "aliases"),
}
_REMEDY = "Use a GeoNames dump as published, or a CSV table with `name,type,latitude,longitude`."


def read_gazetteer(paths: Sequence[Path], forms: pl.Series, types: Sequence[str]) -> pl.DataFrame:
    """Read every file's names. Of a dump, keep only names that a corpus with `forms` may hold.

    A type that is a GeoNames feature code, such as `vlc`, selects the rows with that code.
    """
    codes = {name.upper(): name for name in types if name not in LANDFORMS} | FEATURE_CODES
    words = name_keys(forms).unique()
    parts = [NAMES.to_frame().drop("entry", "key").with_columns(line=pl.lit(0, pl.UInt32))]
    for path in paths:
        if _is_notes(path):
            continue
        try:
            if path.suffix.lower() in (".zip", ".gz") or _starts_as_dump(path):
                for place, file in _dump_files(path):
                    for block in _blocks(file):
                        parts.append(_plausible(_dump_names(block, place, codes), words))
            else:
                parts.append(_table_names(path))
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
            raise BuildError(
                f"{shown(path)}: not a readable archive ({error}). Download it again."
            ) from None
        except OSError as error:
            raise unreadable(path, error) from None
    names = pl.concat(
        part.with_columns(part=number).select("part", *parts[0].columns)
        for number, part in enumerate(parts)
    )
    return (
        names.with_columns(entry=pl.struct("part", "line").rle_id(), key=name_keys(names["form"]))
        .filter(pl.col("key") != "")
        .unique(["entry", "key"], keep="first", maintain_order=True)
        .select(NAMES.names())
        .cast(NAMES)
    )


def _is_notes(path: PurePath) -> bool:
    """GeoNames packs a readme with each dump."""
    return "readme" in path.stem.lower() or path.suffix.lower() == ".md" or path.name[:1] == "."


def _starts_as_dump(path: Path) -> bool:
    with path.open("rb") as file:
        first = file.readline(100_000).removeprefix(b"\xef\xbb\xbf").split(b"\t")
    return len(first) > 1 and (first[0].isdigit() or len(first) == _FIELDS) and b"name" not in first


def _dump_files(path: Path) -> Iterator[tuple[str, IO[bytes] | gzip.GzipFile]]:
    if path.suffix.lower() != ".zip":
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield shown(path), file
        return
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if not name.endswith("/") and not _is_notes(PurePath(name)):
                if name.lower().endswith((".csv", ".xlsx")):
                    raise BuildError(
                        f"{shown(path)}, {name}: only GeoNames dumps are read from an archive. "
                        "Unpack the table beside it, and delete the archive."
                    )
                with archive.open(name) as member:
                    yield f"{shown(path)}, {name}", member


def _blocks(file: IO[bytes] | gzip.GzipFile) -> Iterator[pl.DataFrame]:
    """Give a file's lines with their numbers, a bounded number at a time."""
    first = 1
    while data := file.read(BLOCK_BYTES) + file.readline():
        text = data.decode("utf-8-sig", errors="replace").removesuffix("\n")
        lines = pl.Series("text", [text]).str.split("\n")[0].to_frame("text")
        yield lines.with_row_index("line", first)
        first += len(lines)


def _dump_names(lines: pl.DataFrame, place: str, codes: dict[str, str]) -> pl.DataFrame:
    lines = lines.filter(pl.col("text").str.contains(r"\S"))
    widths = lines["text"].str.count_matches("\t", literal=True) + 1
    if len(faulty := (widths != _FIELDS).arg_true()):
        raise BuildError(
            f"{place}, line {lines['line'][faulty[0]]}: has {widths[faulty[0]]} tab-separated "
            f"fields, and a GeoNames row has {_FIELDS}. {_REMEDY}"
        )
    field = pl.col("text").list.get
    marks = [f"\t{code}\t" for code in codes] + ["\tP\tPPL"]
    large = field(14).cast(pl.Int64, strict=False) >= MIN_TOWN_POPULATION
    rows = (
        lines.filter(pl.col("text").str.contains_any(marks))
        .with_columns(pl.col("text").str.split("\t"))
        .with_columns(
            type=field(7).replace_strict(
                codes, default=pl.when((field(6) == "P") & large).then(pl.lit(TOWN))
            )
        )
        .drop_nulls("type")
        .select(
            "line",
            "type",
            place=pl.lit(f"{place}, line ") + pl.col("line").cast(pl.String),
            geonames_id=field(0).cast(pl.Int64, strict=False),
            name=field(1),
            latitude=field(4),
            longitude=field(5),
            country=field(8),
            region=field(10),
            # A large town has alternate names in every script, and many are ordinary words.
            others=pl.when(pl.col("type") == TOWN).then(field(2)).otherwise(field(3)),
        )
    )
    _refuse(rows, pl.col("geonames_id").is_null(), "the geonameid is not a number", _REMEDY)
    return _names(rows, ",")


def _table_names(path: Path) -> pl.DataFrame:
    rows = read_table(path, ["name", "type"], [name for one in _COLUMNS.values() for name in one])
    filled = {column.name for column in rows.drop("line") if (column != "").any()}
    rows = rows.with_columns(
        pl.col(next((header for header in headers if header in filled), headers[0])).alias(name)
        for name, headers in _COLUMNS.items()
    )
    _refuse(rows, pl.col("type") == "", "the type is empty", "Give one, such as `bay`.")
    types = pl.col("type").replace({text: type_name(text) for text in rows["type"].unique()})
    others = pl.col("others").str.replace_all(";", "|")
    return _names(
        rows.with_columns(
            type=types,
            # A drug's or a firm's name may hold a comma.
            others=pl.when(types.is_in(list(LANDFORMS)))
            .then(others.str.replace_all(",", "|"))
            .otherwise(others),
            # An empty country means open water only where other rows have one.
            country=pl.when((pl.col("country") != "").any()).then("country"),
            geonames_id=pl.lit(None, pl.Int64),
        ),
        "|",
    )


def _names(rows: pl.DataFrame, separator: str) -> pl.DataFrame:
    """Check entries, and give each one row for its name and one for each alternate name."""
    rows = rows.with_columns(degrees(rows, "latitude"), degrees(rows, "longitude"))
    latitude, longitude = pl.col("latitude"), pl.col("longitude")
    _refuse(rows, pl.col("name") == "", "the name is empty", "Give one, or delete the row.")
    _refuse(
        rows,
        latitude.is_null() != longitude.is_null(),
        "has only one of latitude and longitude",
        "Give both, or neither.",
    )
    _refuse(
        rows,
        (latitude.abs() > 90) | (longitude.abs() > 180),
        "the coordinates are out of range",
        "Give latitude from -90 to 90 and longitude from -180 to 180, in decimal degrees.",
    )
    forms = pl.concat_list("name", pl.col("others").str.split(separator))
    return (
        rows.with_columns(form=forms)
        .explode("form")
        .with_columns(pl.col("form").str.strip_chars().str.replace("^The ", ""))
        .filter(pl.col("form") != "")
    )


def _refuse(rows: pl.DataFrame, fault: pl.Expr, problem: str, remedy: str) -> None:
    if len(faulty := rows.filter(fault)):
        raise BuildError(f"{faulty['place'][0]}: {problem}. {remedy}")


def _plausible(names: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
    """Keep entries with a name whose longer words all begin like words of the corpus.

    Comparing beginnings keeps the right spelling of a name that the corpus only misspells.
    """
    starts = words.str.head(_PREFIX).unique().implode()
    parts = folded(names["form"]).str.extract_all(rf"\w{{{_PREFIX},}}")
    seen = parts.list.eval(pl.element().str.head(_PREFIX).is_in(starts)).list.all()
    short = (parts.list.len() == 0).arg_true()
    whole = folded(names["form"].gather(short)).str.extract_all(r"\w+")
    seen.scatter(short, whole.list.eval(pl.element().is_in(starts)).list.all())
    # `Half Moon Bay`, where the corpus has only `Halfmoon`.
    closed = parts.list.head(2).list.join("").is_in(words.implode())
    own = pl.col("line").is_first_distinct()
    names = names.with_columns(seen=seen | closed)
    return names.filter(pl.col("seen") | (own & pl.col("seen").any().over("line")))
