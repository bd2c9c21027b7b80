import re
import socket
import subprocess
import sys

import httpx
import pytest

from kbbuild.stages.runner import run_stages
from kbbuild.web.access import Access

TOKEN = "a long enough secret"
READS = ("/", "/suggest?q=d", "/sparql?query=ASK{}", "/exports/kb.ttl", "/status")
DECISION = {"add": [{"subject": "dune", "action": "reject"}]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test:8000"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_sites_can_neither_read_nor_decide(reader, headers):
    answers = [reader.get(path, headers=headers) for path in READS]
    answers += [reader.post(p, json=DECISION, headers=headers) for p in ("/decisions", "/rebuild")]
    assert {answer.status_code for answer in answers} == {403}


def test_our_own_pages_and_followed_links_are_let_in(reader):
    for headers in (
        {"Origin": str(reader.base_url), "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost:9000"},
        {"Host": "[::1]:9000"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ):
        answer = reader.get("/", headers=headers)
        assert answer.is_success
        assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
        assert "access-control-allow-origin" not in answer.headers


def test_a_form_cannot_decide(reader):
    for path in ("/decisions", "/rebuild"):
        answer = reader.post(path, content="{}", headers={"Content-Type": "text/plain"})
        assert answer.status_code == 415


@pytest.mark.parametrize("access", [Access("0.0.0.0"), Access(names=("terms.test",))])
def test_a_server_that_others_reach_is_read_only(serve, root, access):
    (root / "data/curation.csv").write_text("subject,action,note\nsand,reject,private remark\n")
    client = serve(root, access)
    assert all(client.get(path).is_success for path in READS)
    assert client.get("/", headers={"Host": "terms.test"}).is_success == bool(access.names)
    for path in ("/decisions", "/rebuild"):
        assert client.post(path, json=DECISION).status_code == 403
    assert client.get("/decisions").status_code == client.get("/review").status_code == 403
    assert client.get("/exports/kb.duckdb").status_code == 404
    assert not re.search("reject|private", client.words("/term", "body", name="sand"), re.I)


def test_the_token_lets_a_curator_decide(serve, root):
    client = serve(root, Access("0.0.0.0", token=TOKEN))

    def decide(**headers):
        return client.post("/decisions", json=DECISION, headers=headers).status_code

    assert decide() == decide(Authorization="Bearer wrong") == 403
    assert client.post("/sign-in", data={"token": "wröng"}).status_code == 403
    assert decide(Authorization=f"Bearer {TOKEN}") == 200
    assert client.post("/sign-in", data={"token": TOKEN}).is_success
    assert decide() == 200


def test_visitors_and_the_report_do_not_quote_a_corpus_that_is_not_to_be_republished(serve, root):
    params = root / "params.yaml"
    params.write_text(params.read_text().replace("export: {", "export: {quotes: false, "))
    run_stages(root, ["snapshot", "publish"])
    paths = ["/term?name=breakwater", "/concordance?text=shelters", "/search?q=breakwater"]
    paths += ["/document?id=notes.jsonl%230"]
    curator, visitor = serve(root), serve(root, Access("0.0.0.0"))
    assert all("a harbour" in curator.words(path) for path in paths)
    assert not any("a harbour" in visitor.words(path) for path in [*paths, "/exports/report.html"])


def test_the_command_serves_on_loopback_and_keeps_a_decision_when_it_is_killed(root):
    command = [sys.executable, "-m", "kbbuild", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            answer = httpx.post(f"{address}decisions", json=DECISION, trust_env=False, timeout=60)
        finally:
            process.kill()
    assert answer.is_success
    assert "dune,reject" in (root / "data/curation.csv").read_text()


def test_the_command_explains_why_it_cannot_start(cli, root):
    assert "12 characters" in cli(root, "serve", "--token", "short").output
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli(root, "serve", "--port", taken.getsockname()[1]).output
    (root / "exports/kb.duckdb").unlink()
    assert "kbbuild build" in cli(root, "serve").output
