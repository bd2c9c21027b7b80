import json
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup

from kbbuild.api.query_pool import Limits
from kbbuild.stages.runner import run_stages
from kbbuild.web.access import Access
from kbbuild.web.app import create_app, listen, server

MARKUP = """<img src=x onerror="document.title='run'">"""
TERMS = [
    *"breakwater groyne groin dune wave sediment sand erosion seawall structure".split(),
    "beach erosion",
    "storm wave",
    "réseau côtier",
]
DOCUMENTS = {
    "Structures": "A breakwater is a structure that shelters a harbour from waves. A groyne is a "
    "kind of structure. The groyne traps sand. Each groin ends in deep water. A seawall protects "
    "the old promenade. The old promenade floods. Monterey Bay has a breakwater.",
    "Processes": "Storm waves cause beach erosion. Waves cause erosion. Sand is a type of "
    "sediment. The dune loses sand to storm waves. One storm wave is enough. "
    "The réseau côtier measures erosion. Monterey Bay loses sand.",
    MARKUP: f"The dune {MARKUP} stands behind the seawall.",
}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A small workspace whose concepts are known, with markup in a title and a sentence."""
    root = tmp_path_factory.mktemp("built")
    (root / "data" / "corpus").mkdir(parents=True)
    records = ({"id": n, "title": t, "text": DOCUMENTS[t]} for n, t in enumerate(DOCUMENTS))
    (root / "data/corpus/notes.jsonl").write_text("\n".join(map(json.dumps, records)))
    (root / "data/terms.csv").write_text("\n".join(["term", *TERMS]), encoding="utf-8")
    (root / "data/categories.csv").write_text(
        "term,category\nbreakwater,defence\ngroyne,defence\nsand,material\nsediment,material\n"
    )
    (root / "params.yaml").write_text(
        "terms: {max_terms: 1, min_frequency: 1}\nexport: {base_iri: 'https://terms.test/kb/'}\n"
    )
    run_stages(root, ())
    return root


@pytest.fixture
def root(built, tmp_path):
    """A copy of that workspace to change."""
    return shutil.copytree(built, tmp_path / "workspace", ignore=shutil.ignore_patterns("sparql"))


@pytest.fixture(scope="session")
def sample_root(sample_exports, tmp_path_factory):
    """A workspace with the sample's exports, and no build folder."""
    root = tmp_path_factory.mktemp("served")
    shutil.copytree(sample_exports, root / "exports")
    shutil.copyfile(Path(__file__).parents[2] / "params.yaml", root / "params.yaml")
    return root


class Client(httpx.Client):
    def page(self, path, **parameters):
        answer = self.get(path, params=parameters or None, headers={"Accept": "text/html"})
        assert answer.status_code == 200, answer.text
        return BeautifulSoup(answer.text, "html.parser")

    def words(self, path, selector="main", **parameters):
        """Give the text of a part of a page."""
        return " ".join(
            " ".join(e.text for e in self.page(path, **parameters).select(selector)).split()
        )

    def decide(self, *lines):
        columns = ("subject", "action", "value", "language")
        rows = [dict(zip(columns, line.split(","), strict=False)) for line in lines]
        return self.post("/decisions", json={"add": rows})


def _serve(stack, root, access=None, **limits):
    """Start a server. Whatever address its rules are for, it listens on loopback alone."""
    listener = stack.enter_context(listen("127.0.0.1", 0))
    app = create_app(root, access or Access(), Limits(**limits))
    running = server(app)
    thread = threading.Thread(target=running.run, args=([listener],))
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread.start()
    stack.callback(thread.join)
    stack.callback(setattr, running, "should_exit", True)
    client = Client(base_url=address, follow_redirects=True, trust_env=False, timeout=120)
    client.site = app.state.site
    return stack.enter_context(client)


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *arguments, **limits: _serve(stack, *arguments, **limits)


@pytest.fixture
def client(serve, root):
    """A server of one's own, on the small workspace."""
    return serve(root)


@pytest.fixture(scope="session")
def reader(built, tmp_path_factory):
    """A server on the small workspace that tests share, and so do not change."""
    with ExitStack() as stack:
        yield _serve(stack, shutil.copytree(built, tmp_path_factory.mktemp("read") / "workspace"))


@pytest.fixture(scope="session")
def sample(sample_root):
    """A server on the sample that tests share, and so do not change."""
    with ExitStack() as stack:
        yield _serve(stack, sample_root)
