"""Find the frames that a name stands for."""

from kbbuild.api.finding import Sql, find
from kbbuild.errors import BuildError
from kbbuild.frames.lookup import concept_frames, read_frames
from kbbuild.frames.model import Frame


def find_frames(sql: Sql, name: str, *, cluster: bool = False) -> list[Frame]:
    """Find frames by their key, IRI or label, or by any name of their subject. Never empty.

    An entity's own frame comes before its cluster's. With `cluster`, only the latter counts.
    """
    exact = "FROM frames WHERE $1 IN (key, iri) OR (kind = 'cluster' AND lower(label) = lower($1))"
    if frames := read_frames(sql, sql(f"{exact} ORDER BY frame_id", [name])):
        return frames
    concepts = [found.concept_id for found in find(sql, name) if found.concept_id is not None]
    frames = [frame for concept in concepts for frame in concept_frames(sql, concept)]
    if cluster:
        frames = [frame for frame in frames if frame.kind == "cluster"]
    if not frames:
        problem = "is in no cluster" if cluster else "has no frame"
        raise BuildError(
            f"`{name}` {problem}. Processes, frequent entities and entity clusters have frames; "
            "`kbbuild frame` lists them."
        )
    return frames


def list_frames(sql: Sql) -> list[str]:
    """Give a line for each frame: clusters, then entities and processes, most frequent first."""
    frames = sql(
        """SELECT format('{:<8} {} ({} elements)', kind, label, count(*))
        FROM frames JOIN frame_elements USING (frame_id)
        GROUP BY frame_id, kind, label ORDER BY frame_id""",
        [],
    )
    return frames.to_series().to_list()
