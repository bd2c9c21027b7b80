"""`kbbuild frame`."""

from pathlib import Path

import click

import kbbuild
from kbbuild.cli.printing import echo

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("name", nargs=-1)
@click.option("--cluster", is_flag=True, help="Take the frame of the entity's cluster.")
@click.option("--sentences", is_flag=True, help="Quote the sentences behind each element.")
@click.option("--graphml", type=_FILE, help="Also write the first frame as GraphML.")
@click.option("--svg", type=_FILE, help="Also draw the first frame.")
def command(
    name: tuple[str, ...], cluster: bool, sentences: bool, graphml: Path | None, svg: Path | None
) -> None:
    """Show the semantic frame of a process, a named entity or a cluster.

    NAME is any form of the term or name, or a frame's key or IRI. With none, list all frames.
    """
    from kbbuild.api.frames import find_frames, list_frames
    from kbbuild.files import write_text
    from kbbuild.frames.text import frame_text

    if not name and (cluster or sentences or graphml or svg):
        raise click.UsageError("Give the NAME of a frame. `kbbuild frame` alone lists them.")
    with kbbuild.open() as base:
        if not name:
            for line in list_frames(base.sql) or ["This knowledge base has no frames."]:
                echo(line)
            return
        frames = find_frames(base.sql, " ".join(name), cluster=cluster)
    if graphml:
        from kbbuild.frames.graph import frame_graphml

        write_text(graphml, frame_graphml(frames[0]))
    if svg:
        from kbbuild.frames.drawing import frame_svg

        write_text(svg, frame_svg(frames[0]))
    for line in "\n\n".join(frame_text(frame, sentences=sentences) for frame in frames).split("\n"):
        echo(line)
