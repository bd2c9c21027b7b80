import pytest

HEADER = "name,type,latitude,longitude,country,region,alternate_names"


class Found:
    """What the names stage made of some texts."""

    def __init__(self, tables):
        self.tables = tables
        self.entities = {row["label"]: row for row in tables["names/entities"].to_dicts()}
        self.counts = {label: row["frequency"] for label, row in self.entities.items()}
        self.review = tables["names/suggestions"]
        self.notes = " ".join(tables["names/notes"]["note"])

    def forms(self, label):
        forms = self.tables["names/entity_forms"]
        return set(forms.filter(entity_id=self.entities[label]["entity_id"])["form"])

    def position(self, label):
        return self.entities[label]["latitude"], self.entities[label]["longitude"]

    def doubts(self):
        return [set(pair) for pair in self.review.filter(kind="merge")["subject", "value"].rows()]


@pytest.fixture
def names(build):
    """Find names in texts. `rows` are a gazetteer's lines; other keywords are settings."""

    def run(texts, rows=(), *, files=None, language="en", **settings):
        if rows:
            files = {"gazetteer/places.csv": "\n".join([HEADER, *rows])}
        params = {"language": language, "corpus": {"deduplicate": False}, "entities": settings}
        return Found(build("names", texts, files=files, params=params))

    return run


@pytest.fixture
def geonames_row():
    def write(number, name, latitude, longitude, code="H.BAY", area=".", others="", people=0):
        country, region = area.split(".")
        fields = [number, name, name, others, latitude, longitude, *code.split("."), country, ""]
        fields += [region, "", "", "", people, "", -9999, "", "2021-09-07"]
        return "\t".join(map(str, fields)) + "\n"

    return write
