import itertools
import os
from pathlib import Path

# As the command does, and before NumPy loads, so that builds in this process give its bytes.
os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import pytest
from click.testing import CliRunner

import kbbuild
from kbbuild.cli.main import main
from kbbuild.stages.memory import run_in_memory
from kbbuild.stages.runner import run_stages
from kbbuild.workspace.releasing import record


@pytest.fixture
def build(tmp_path):
    """Run the pipeline in memory up to a stage, and give its tables by name.

    `texts` is one document or several; `files` maps paths under data/ to their content.
    """
    numbers = itertools.count()

    def run(target, texts, *, files=None, params=None):
        root = tmp_path / f"workspace{next(numbers)}"
        texts = [texts] if isinstance(texts, str) else texts
        corpus = {f"corpus/{number:04}.txt": text for number, text in enumerate(texts)}
        for name, content in (corpus | (files or {})).items():
            path = root / "data" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run_in_memory(target, data=root / "data", params=params, exports=root / "exports")

    return run


@pytest.fixture(scope="session")
def sample_exports(tmp_path_factory):
    """The folder of exports that the repository's sample builds to."""
    exports = tmp_path_factory.mktemp("sample") / "exports"
    run_in_memory("publish", data=Path(__file__).parents[1] / "data", exports=exports)
    return exports


@pytest.fixture
def cli(monkeypatch):
    """Run a command in a folder, in this process. Any error but a worded one fails the test."""

    def run(folder, *arguments):
        monkeypatch.chdir(folder)
        return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)

    return run


class Workspace:
    """A workspace that builds in this process, without DVC."""

    def __init__(self, root):
        self.root = root
        self.write("params.yaml", "export:\n  base_iri: https://terms.test/kb/\n")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def curate(self, *lines):
        self.write("data/curation.csv", "\n".join(["subject,action,value,note,language", *lines]))

    def build(self):
        run_stages(self.root, ())
        return kbbuild.open(self.root)

    def release(self, version):
        record(self.root, version)


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def pdf():
    """Write a PDF. A page is a list of (x, y from the top, text) in the order of drawing.

    A fourth item is the size, and a fifth the text matrix's rotation.
    """

    def write(*pages, trailer=""):
        def drawn(x, y, text, size=10, turn="1 0 0 1"):
            escaped = text.replace("(", r"\(").replace(")", r"\)")
            return f"BT /F {size} Tf {turn} {x} {842 - y} Tm ({escaped}) Tj ET"

        kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            stream, at = "\n".join(drawn(*item) for item in page), len(objects) + 2
            objects += [
                f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {at} 0 R>>",
                f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
            ]
        text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, content in enumerate(objects, 1):
            table += f"{len(text):010} 00000 n \n"
            text += f"{number} 0 obj\n{content}\nendobj\n"
        ending = f"trailer<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}"
        return f"{text}{table}{ending}\n%%EOF\n".encode("cp1252")

    return write
