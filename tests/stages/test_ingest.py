import gzip
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from kbbuild.corpus.readers import passages as cutting
from kbbuild.errors import BuildError
from kbbuild.stages import cluster
from kbbuild.stages.runner import run_stages


def lines(*records):
    return "\n".join(map(json.dumps, records))


def test_files_and_records_become_documents(build):
    files = {
        "corpus/deep/b.JSONL.gz": gzip.compress(
            lines({"id": 7, "Title": "T", "text": "Waves."}, {"text": " "}).encode()
        ),
        "corpus/picture.png": b"\x89PNG",
        "corpus/.hidden.txt": "Not read.",
    }
    documents = build("ingest", "Dunes\n\nSand piles up.", files=files)["ingest/documents"]
    assert documents.select("document_id", "title", "status").rows() == [
        ("0000.txt", "Dunes", "read"),
        ("deep/b.JSONL.gz#7", "T", "read"),
        ("deep/b.JSONL.gz#2", None, "empty"),
        ("picture.png", None, "unknown format"),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"corpus/a.jsonl": '{"text": "a"}\n\n{"text": '}, r"a.jsonl, line 3: not valid JSON"),
        ({"corpus/a.jsonl": '{"body": "a"}'}, r"a.jsonl, line 1: the record has no `text`"),
        ({"corpus/a.txt": " \n"}, "holds no text"),
    ],
)
def test_bad_input_is_named(build, files, message):
    with pytest.raises(BuildError, match=message):
        build("ingest", [], files=files)


def test_only_new_and_edited_files_are_read_again(workspace, capsys):
    def ingest():
        run_stages(workspace.root, ["snapshot", "ingest"])
        return pl.read_parquet(workspace.root / "build/ingest/passages.parquet")["text"].to_list()

    for name in "abd":
        workspace.write(f"data/corpus/{name}.txt", f"Text {name}.")
    ingest()
    workspace.write("data/corpus/a.txt", "Text A.")
    workspace.write("data/corpus/c.txt", "Text c.")
    (workspace.root / "data/corpus/b.txt").unlink()
    assert ingest() == ["Text A.", "Text c.", "Text d."]
    assert "read 2 of 3 files" in capsys.readouterr().err


def test_an_edit_during_the_build_is_not_taken_for_the_snapshot(workspace):
    workspace.write("data/corpus/a.txt", "Before.")
    run_stages(workspace.root, ["snapshot"])
    workspace.write("data/corpus/a.txt", "During.")
    with pytest.raises(BuildError, match=r"a\.txt: changed during the build"):
        run_stages(workspace.root, ["ingest"])


def test_passages_lose_nothing(monkeypatch):
    monkeypatch.setattr(cutting, "PASSAGE_CHARS", 100)
    generator = random.Random(0)
    texts = ["".join(generator.choices("abc .\n", k=generator.randint(1, 300))) for _ in range(300)]

    cut = cutting.passages(pl.DataFrame({"text": texts, "format": "text", "status": "read"}))
    assert "".join(cut["text"]) == "".join(texts)
    assert cut["text"].str.len_chars().max() <= 100


def test_evidence_keeps_its_title_year_and_page(workspace, pdf, cli):
    first = [
        (50, 120, "Dune growth", 20),
        (50, 200, "The wind blows."),
        (50, 300, "© 2019 A. Field"),
    ]
    workspace.write("data/corpus/a.pdf", pdf(first, [], [(50, 200, "A sand dune grows.")]))
    workspace.write("data/corpus/scan.pdf", pdf([]))
    workspace.write("data/terms.csv", "term\nsand dune")
    kb = workspace.build()
    assert kb.sql("SELECT page, text FROM sentences").rows() == [
        (1, "Dune growth"),
        (1, "The wind blows."),
        (3, "A sand dune grows."),
    ]
    assert "[a.pdf, p. 3; Dune growth, 2019]" in " ".join(
        cli(workspace.root, "show", "sand dune").output.split()
    )
    assert "no text: a scan" in kb.sql("SELECT status FROM documents")["status"][1]
    assert "scan.pdf" in (workspace.root / "exports/report.html").read_text(encoding="utf-8")

    # The export, and failing that the release, remember what was read.
    workspace.release("1.0")
    workspace.write("data/corpus/a.pdf", pdf(first)[:200])
    workspace.write("data/corpus/b.txt", "Sand drifts.")
    shutil.rmtree(workspace.root / "build")
    for hidden in ("data/releases", "exports"):
        (workspace.root / hidden).rename(workspace.root / "aside")
        with pytest.raises(BuildError, match=r"^a\.pdf: damaged: .*\nAn earlier build read this"):
            run_stages(workspace.root, ["snapshot", "ingest"])
        (workspace.root / "aside").rename(workspace.root / hidden)
    (workspace.root / "data/corpus/a.pdf").unlink()
    run_stages(workspace.root, ["snapshot", "ingest"])


def test_every_unreadable_file_is_named_and_strict_stops_at_it(build):
    files = {f"corpus/{n}.png": f"picture {n}" for n in range(7)} | {"corpus/big.txt": "a " * 10**6}
    notes = build("ingest", "Sand.", files=files, params={"corpus": {"max_megabytes": 1}})[
        "ingest/notes"
    ]["note"]
    assert notes[:7].to_list() == [f"set aside {n}.png (unknown format)." for n in range(7)]
    assert notes[7].startswith("set aside big.txt (too large: over 1 MB")
    with pytest.raises(BuildError, match=r"(?s)0\.png: unknown format.*`corpus\.strict`"):
        build("ingest", "Sand.", files=files, params={"corpus": {"strict": True}})


def test_the_cache_outlasts_a_move_and_a_failed_build_but_not_damage(workspace, capsys):
    def ingest():
        run_stages(workspace.root, ["snapshot", "ingest"])
        return capsys.readouterr().err

    workspace.write("data/corpus/a.txt", "Sand drifts.")
    workspace.write("data/corpus/b.jsonl", "{")
    with pytest.raises(BuildError, match="not valid JSON"):
        ingest()
    (workspace.root / "data/corpus/b.jsonl").unlink()
    (workspace.root / "data/corpus/a.txt").rename(workspace.root / "data/corpus/c.TXT")
    assert "read 0 of 1 files" in ingest()
    (cache,) = workspace.root.glob("build/cache/ingest/*/*.parquet")
    cache.write_bytes(cache.read_bytes().replace(b"Sand", b"Silt"))
    assert "read 1 of 1 files" in ingest()


def test_files_sent_to_a_cluster_read_as_they_do_here(build, pdf, monkeypatch):
    monkeypatch.setattr(cluster, "cluster_pool", lambda *_: ThreadPoolExecutor(1))
    files = {f"corpus/{n}.pdf": pdf([(50, 200, f"Dune {n} grows.")] * (n > 0)) for n in range(10)}
    params = {"execution": {"scheduler": "tcp://unused.test:8786"}}
    there, here = (build("ingest", [], files=files, params=given) for given in (params, None))
    assert there["ingest/passages"]["text"].to_list() == [f"Dune {n} grows." for n in range(1, 10)]
    assert there["ingest/documents"].equals(here["ingest/documents"])
