"""The one definition of the stages: their order, and all that each may read."""

from dataclasses import dataclass

from kbbuild import params
from kbbuild.settings import EncoderSettings, Settings

FOLDER_INPUTS = ("corpus", "gazetteer", "patterns", "reference", "releases", "vocabularies")
TABLE_INPUTS = ("categories", "curation", "gold", "senses", "terms")
EXPORTS = (
    "kb.duckdb",
    "kb.ttl",
    "kb.rdf",
    "kb.jsonld",
    "kb.nt",
    "kb.tbx",
    "terms.csv",
    "terms.xlsx",
    "missing_terms.csv",
    "skosmos.ttl",
    "report.html",
    "metrics.json",
)


@dataclass(frozen=True)
class Stage:
    """A step of the build. It reruns when anything named here, the language or its code changes."""

    name: str
    summary: str
    reads: tuple[str, ...] = ()  # earlier stages
    inputs: tuple[str, ...] = ()  # kinds of file under data/
    settings: tuple[type[Settings], ...] = ()


_CONCEPTS = ("annotate", "select", "space", "senses", "identify")

_COMPUTING = (
    Stage("ingest", "Read the documents", (), ("corpus",), (params.ReadingSettings,)),
    Stage(
        "annotate",
        "Split sentences and tokens, and find tags and lemmas",
        ("ingest",),
        (),
        (params.AnnotationSettings,),
    ),
    Stage(
        "extract",
        "Find candidate terms and gather their variants",
        ("annotate",),
        ("senses", "terms"),
        (params.CandidateSettings,),
    ),
    Stage(
        "score",
        "Score the candidates",
        ("annotate", "extract"),
        ("curation", "gold", "reference", "releases", "vocabularies"),
        (params.ScoringSettings, EncoderSettings),
    ),
    Stage(
        "names",
        "Find and place named entities",
        ("annotate",),
        ("gazetteer",),
        (params.NameSettings,),
    ),
    Stage(
        "select",
        "Choose the terms",
        ("annotate", "extract", "score", "names"),
        ("curation", "releases"),
        (params.SelectionSettings,),
    ),
    Stage("evaluate", "Score the ranking against a gold list", ("select",), ("gold",)),
    Stage(
        "space",
        "Build the term space and find neighbours",
        ("annotate", "select"),
        (),
        (params.SpaceSettings, EncoderSettings),
    ),
    Stage(
        "senses",
        "Split ambiguous terms and measure compositionality",
        ("annotate", "select"),
        ("curation", "releases", "senses"),
        (params.SenseSettings, EncoderSettings),
    ),
    Stage(
        "identify",
        "Make concepts and give them lasting identifiers",
        ("annotate", "names", "select", "senses"),
        ("curation", "releases", "vocabularies"),
        (params.CurationSettings, params.VocabularySettings),
    ),
    Stage(
        "links",
        "Find definitions, typed relations and head links",
        _CONCEPTS,
        ("patterns",),
        (params.LinkSettings,),
    ),
    Stage(
        "categories",
        "Group co-hyponyms into categories",
        (*_CONCEPTS, "links"),
        ("categories",),
        (params.CategorySettings, params.SpaceSettings, EncoderSettings),
    ),
    Stage(
        "hierarchy",
        "Settle the hierarchy",
        (*_CONCEPTS, "links", "categories"),
        (),
        (params.HierarchySettings,),
    ),
    Stage(
        "clusters",
        "Cluster named entities by their contexts",
        ("annotate", "select", "space", "identify"),
        (),
        (params.ClusterSettings,),
    ),
    Stage(
        "frames",
        "Build semantic frames",
        (*_CONCEPTS, "links", "categories", "hierarchy", "clusters"),
        (),
        (params.FrameSettings,),
    ),
)

PUBLISH = Stage(
    "publish",
    "Write the database, the RDF and the report",
    tuple(stage.name for stage in _COMPUTING),
    ("curation", "releases", "vocabularies"),
    (params.Params,),
)

STAGES = {stage.name: stage for stage in (*_COMPUTING, PUBLISH)}


def stages_for(*names: str) -> list[Stage]:
    """Give the named stages and all that they depend on, in running order."""
    needed = set(names)
    for stage in reversed(STAGES.values()):
        if stage.name in needed:
            needed.update(stage.reads)
    return [stage for stage in STAGES.values() if stage.name in needed]
