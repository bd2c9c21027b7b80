"""The report's drawings of the main frames."""

from collections.abc import Callable

import polars as pl
from markupsafe import Markup

from kbbuild.frames.drawing import frame_svg
from kbbuild.frames.model import assemble

_SHOWN = {"cluster": 6, "entity": 4, "process": 6}
_HEADINGS = {"cluster": "Entity clusters", "entity": "Named entities", "process": "Processes"}
_LEGEND = (
    "An arrow is a relation, read from its tail to its tip. A dotted line leads to a term that is "
    "characteristic of the name's contexts. The fillers of a process's roles are labelled with "
    "their categories."
)


def render(read: Callable[[str], pl.DataFrame]) -> Markup:
    """Draw the richest frames of each kind."""
    frames, elements, links = (
        read(f"frames/{name}") for name in ("frames", "frame_elements", "frame_links")
    )
    if frames.is_empty():
        return Markup("<h2>Frames</h2><p>The corpus gave no frames.</p>")
    n_roles = elements.group_by("frame_id").agg(n_roles=pl.col("role").n_unique())
    n_links = links.group_by("frame_id").agg(n_links=pl.len())
    chosen = (
        frames.join(n_roles, on="frame_id")
        .join(n_links, on="frame_id", how="left")
        .sort("n_roles", "n_links", "frame_id", descending=[True, True, False], nulls_last=True)
        .filter(pl.int_range(pl.len()).over("kind") < pl.col("kind").replace_strict(_SHOWN))
    )
    drawn = assemble(
        frames=chosen,
        elements=elements,
        links=links,
        concepts=read("identify/concepts"),
        categories=read("categories/concept_categories"),
    )
    parts = [
        Markup(
            "<h2>Frames</h2><p>{} <code>kbbuild frame NAME</code> prints any frame in full.</p>"
        ).format(_LEGEND)
    ]
    for kind, heading in _HEADINGS.items():
        if figures := [frame_svg(frame) for frame in drawn if frame.kind == kind]:
            total = len(frames.filter(kind=kind))
            parts.append(Markup("<h3>{} ({} of {:,})</h3>").format(heading, len(figures), total))
            parts += [Markup("<figure>{}</figure>").format(figure) for figure in figures]
    return Markup("\n").join(parts)
