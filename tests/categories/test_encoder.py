import numpy as np

TEXT = " ".join(f"We saw the {word} there." for word in ("blicket", "daxin", "wuglet", "zavit") * 3)
FILES = {
    "terms.csv": "term\nblicket\ndaxin\nwuglet\nzavit\n",
    "categories.csv": "term,category\nblicket,curio\n",
}


def test_an_encoder_decides_where_the_contexts_cannot(build, monkeypatch):
    def encode(name, phrases, cache):
        return np.eye(2, dtype=np.float32)[[int(p in ("blicket", "zavit")) for p in phrases]]

    for stage in ("space", "categories"):
        monkeypatch.setattr(f"kbbuild.stages.{stage}.phrase_vectors", encode)
    monkeypatch.setattr(
        "kbbuild.stages.context.StageRun.encoder",
        property(lambda run: "model" if run.stage.name in ("space", "categories") else None),
    )
    tables = build("categories", TEXT, files=FILES, params={"terms": {"only_known": True}})
    concepts = tables["identify/concepts"]
    ranked = tables["categories/concept_categories"].join(concepts, on="concept_id")
    assert ranked.sort("score", descending=True)["label"][:2].to_list() == ["blicket", "zavit"]
    term = dict(concepts.select("label", "term_id").iter_rows())
    nearest = tables["space/neighbours"].filter(term_id=term["blicket"], rank=1)
    assert nearest["neighbour_id"].item() == term["zavit"]
