"""Read latitudes and longitudes as tables give them."""

import polars as pl

from kbbuild.errors import BuildError

_HEMISPHERES = {"latitude": ("N", "S"), "longitude": ("E", "W")}
_NUMBER = r"\d+(?:\.\d*)?"
_ANGLE = (
    rf"""^([-+]?)({_NUMBER}) ?(?:[°º] ?(?:({_NUMBER}) ?['′’] ?(?:({_NUMBER}) ?(?:["″”]|''))?)?)?"""
)


def degrees(table: pl.DataFrame, column: str) -> pl.Series:
    """Read `-6.25`, `-6,25`, `6.25° W` or `6°15′W` from a table with a `place`. Empty is null."""
    text = table[column].str.replace(",", ".").str.replace("−", "-")
    values = text.cast(pl.Float64, strict=False)
    others = (~values.is_finite().fill_null(False) & (text != "")).arg_true()
    if others.is_empty():
        return values
    positive, negative = _HEMISPHERES[column]
    parts = text.gather(others).str.extract_groups(f"(?i){_ANGLE} ?([{positive}{negative}]?)$")
    sign, whole, minutes, seconds, side = (parts.struct[group] for group in range(5))
    minutes, seconds = (part.cast(pl.Float64).fill_null(0) for part in (minutes, seconds))
    faulty = whole.is_null() | (minutes >= 60) | (seconds >= 60) | ((sign != "") & (side != ""))
    if faulty.any():
        row = others.filter(faulty)[0]
        raise BuildError(
            f"{table['place'][row]}: {column} `{table[column][row]}` is not a number of degrees. "
            f"Write it as -12.5 or 12°30′{negative}."
        )
    below = (sign == "-") | (side.str.to_uppercase() == negative)
    size = whole.cast(pl.Float64) + minutes / 60 + seconds / 3600
    return values.scatter(others, (size * (1 - 2 * below.cast(pl.Int8))).round(6))
