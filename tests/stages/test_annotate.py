import polars as pl
from polars.testing import assert_frame_equal

from kbbuild.stages import annotate
from kbbuild.stages.runner import run_stages

TEXTS = {"a": "Waves erode dunes.", "b": "Tides flood marshes.", "c": "Wind moves sand. It stops."}


def test_only_new_passages_and_damaged_shards_are_annotated_again(workspace, build, monkeypatch):
    seen, annotate_texts = [], annotate.annotate_texts

    def watched(texts, language):
        seen.extend(texts)
        return annotate_texts(texts, language)

    monkeypatch.setattr(annotate, "annotate_texts", watched)

    def rebuild(**texts):
        seen.clear()
        for name, text in texts.items():
            workspace.write(f"data/corpus/{name}.txt", text)
        run_stages(workspace.root, ["snapshot", "ingest", "annotate"])
        return sorted(seen)

    assert rebuild(a="Old text.", c=TEXTS["c"]) == ["Old text.", TEXTS["c"]]
    assert rebuild(**TEXTS) == [TEXTS["b"], TEXTS["a"]]
    # The first shard is half used, so it stays.
    shards = sorted(workspace.root.glob("build/cache/annotate/*/*.shard"))
    assert len(shards) == 2
    shards[0].write_bytes(shards[0].read_bytes()[:-9])
    assert rebuild() in ([TEXTS["c"]], [TEXTS["b"], TEXTS["a"]])
    assert rebuild(a="Other.", b="Else.", c="More.") == ["Else.", "More.", "Other."]
    assert len(list(workspace.root.glob("build/cache/annotate/*/*.shard"))) == 1
    assert rebuild(a="More.", b="Other.", c=TEXTS["c"]) == [TEXTS["c"]]
    assert rebuild(**TEXTS) == [TEXTS["b"], TEXTS["a"]]

    clean = build("annotate", list(TEXTS.values()))
    for name in ("tokens", "forms", "lemmas", "sentences"):
        built = pl.read_parquet(workspace.root / "build" / "annotate" / f"{name}.parquet")
        assert_frame_equal(built, clean[f"annotate/{name}"])
    assert clean["annotate/documents"]["n_tokens"].to_list() == [4, 4, 7]
