import polars as pl
import pytest

from kbbuild.stages.memory import run_in_memory

# Each kind has its own frames. The last is made up, so no lexicon can know it.
KINDS = {
    "sediment": (
        ["sand", "silt", "clay", "gravel", "mud", "loam", "coarse sand"],
        ["The river deposits {} on its bed.", "Layers of {} settle slowly."],
    ),
    "bird": (
        ["gull", "tern", "heron", "plover", "cormorant", "crane", "arctic tern"],
        ["A hungry {} was diving for food.", "We ringed the {} in spring."],
    ),
    "instrument": (
        ["barometer", "thermometer", "altimeter", "hygrometer", "seismograph", "zorbometer"],
        ["Technicians calibrate each {} before use.", "Readings from this {} were logged."],
    ),
    "made up": (
        ["blicket", "wuglet", "daxin", "fendle", "toma", "zavit"],
        ["Collectors polish every {} by hand.", "An antique {} fetches high prices."],
    ),
}
SENTENCES = [
    f"{frame.format(term)[:-1]} {when}."
    for terms, frames in KINDS.values()
    for term in terms
    for frame in frames
    for when in ("here", "today", "again")
] + [
    "We bought a blicket, a wuglet, a daxin and a fendle.",
    "We sold a toma, a zavit, a blicket and a daxin.",
    "Engineers model sand transport with equations. Sand transport peaks in winter.",
    "The river deposits peat on its bed today. Layers of peat settle slowly here.",
    "Each bird has feathers. Quartz is hard.",
]
TERMS = [term for terms, _ in KINDS.values() for term in terms] + ["sand transport", "bird"]
PARAMS = {"terms": {"only_known": True}}


class Result:
    """The tables of the categories stage, by label."""

    def __init__(self, tables):
        self.tables, self.notes = tables, tables["categories/notes"]["note"].to_list()
        self.labels = dict(tables["identify/concepts"].select("concept_id", "label").iter_rows())
        self.categories = tables["categories/categories"]
        self.rows = tables["categories/concept_categories"].with_columns(
            label=pl.col("concept_id").replace_strict(self.labels, return_dtype=pl.String)
        )

    def members(self, category):
        return set(self.rows.filter("assigned", category=category)["label"])

    def scores(self, category):
        return dict(self.rows.filter(category=category).select("label", "score").iter_rows())

    def hypernym(self, category):
        return self.labels.get(self.categories.filter(category=category)["hypernym_id"].item())


@pytest.fixture(scope="session")
def kinds():
    return {name: set(terms) for name, (terms, _) in KINDS.items()}


@pytest.fixture(scope="session")
def categorise(tmp_path_factory):
    """Categorise one small corpus, given the rows of data/categories.csv and data/curation.csv."""
    data = tmp_path_factory.mktemp("categories")
    (data / "corpus").mkdir()
    (data / "corpus" / "text.txt").write_text(" ".join(SENTENCES))
    (data / "terms.csv").write_text("\n".join(["term", *TERMS]))
    earlier = run_in_memory("senses", data=data, params=PARAMS)

    def run(*seeds, curation=(), **settings):
        (data / "categories.csv").write_text("\n".join(["term,category", *seeds]))
        if not seeds:
            (data / "categories.csv").unlink()
        (data / "curation.csv").write_text("\n".join(["subject,action,value", *curation]))
        params = PARAMS | {"categories": settings}
        return Result(run_in_memory("categories", data=data, params=params, tables=earlier))

    return run
