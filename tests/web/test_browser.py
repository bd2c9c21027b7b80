"""The workbench in Chromium, by keyboard alone."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from kbbuild.workspace.creation import create_workspace

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1280,900""".split()
VIEWS = """/ /term?name=erosion /search?q=wave /concepts /hierarchy /categories /network /frames
    /entities /clusters /documents /concordance?of=erosion /changes /decisions /review/terms
    /review/relations /query?query=ASK{} /exports/report.html""".split()

# The elements whose text has less contrast than WCAG's level AA asks for.
FAINT = """
const colour = (text) => text.match(/[\\d.]+/g).map(Number);
const light = ([r, g, b]) => [r, g, b].map((v) => v / 255)
  .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
  .reduce((sum, v, n) => sum + v * [0.2126, 0.7152, 0.0722][n], 0.05);
const behind = (e) => {
  const own = colour(getComputedStyle(e).backgroundColor);
  return own[3] === 0 ? behind(e.parentElement) : own;
};
return [...document.body.querySelectorAll(":not(svg *)")]
  .filter((e) => e.checkVisibility())
  .filter((e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((e) => {
    const pair = [light(colour(getComputedStyle(e).color)), light(behind(e))];
    return Math.max(...pair) / Math.min(...pair) < 4.5;
  })
  .map((e) => e.outerHTML.slice(0, 80));
"""


class Browser(webdriver.Chrome):
    def open(self, client, path):
        self.get(f"{client.base_url}{path}")
        self.wait(lambda: self.all("body[data-ready]"))

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def texts(self, selector):
        return [element.text for element in self.all(selector)]

    def press(self, *keys):
        webdriver.ActionChains(self).send_keys(*keys).perform()

    def wait(self, condition, seconds=60):
        patience = WebDriverWait(self, seconds, 0.1, [StaleElementReferenceException])
        return patience.until(lambda _: condition())

    def see(self, selector, words, seconds=60):
        self.wait(lambda: any(words in text for text in self.texts(selector)), seconds)

    def tab_to(self, selector):
        (target,) = self.all(selector)
        for _ in range(60):
            if self.switch_to.active_element == target:
                return
            self.press(Keys.TAB)
        pytest.fail(f"Tab does not reach {selector}")


@pytest.fixture(scope="module")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        stop = pytest.fail if os.environ.get("KBBUILD_REQUIRE_BROWSER") else pytest.skip
        stop("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with Browser(options, Service(driver)) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.get("about:blank")
    assert not [entry for entry in chromium.get_log("browser") if entry["source"] != "network"]


def decisions(root):
    path = root / "data/curation.csv"
    rows = path.read_text().splitlines()[1:] if path.exists() else []
    return [",".join(row.split(",")[:3]).rstrip(",") for row in rows]


def test_search_as_you_type_leads_to_the_concept_and_its_document(browser, reader):
    browser.open(reader, "/")
    browser.press("/", "dunne")
    browser.see("#search-options li", "dune")
    browser.press(Keys.DOWN, Keys.ENTER)
    browser.see("h1", "dune")
    browser.tab_to(".kwic li:last-child .source")
    browser.press(Keys.ENTER)
    browser.see("#at", "The dune <img src=x")
    assert browser.title.startswith("<img src=x")


def test_the_tree_unfolds_and_a_figure_leads_to_its_concepts(browser, sample):
    browser.open(sample, "/hierarchy")
    browser.tab_to(".tree li:first-child > .fold")
    browser.press(Keys.ENTER)
    browser.wait(lambda: browser.all(".tree ul ul a"))
    browser.open(sample, "/clusters")
    label = browser.all("svg text[data-url]")[0]
    name = label.text
    label.click()
    browser.see("h1", name)


def test_a_quick_review_is_saved_in_order_and_undone(browser, client, root):
    browser.open(client, "/review/terms")
    first, second, third, fourth = browser.texts("[data-item]")[:4]
    browser.press("a", "r", "j", "a")
    browser.see("#pending", "3 not built yet")
    assert decisions(root) == [f"{first},accept", f"{second},reject", f"{fourth},accept"]
    browser.press("u", "u")
    browser.see("#pending", "1 not built yet")
    browser.see(".claim", second)
    assert decisions(root) == [f"{first},accept"]
    browser.press("j")
    browser.see(".claim", third)
    browser.refresh()
    browser.wait(lambda: browser.all("body[data-ready]"))
    browser.press("m", "groyn")
    browser.see("#value-options li", "groyne")
    browser.press("e", Keys.ENTER)
    browser.see("#pending", "2 not built yet")
    assert decisions(root)[-1] == f"{third},merge,groyne"


def test_a_queue_can_be_answered_to_its_end(browser, client, root):
    browser.open(client, "/review/relations")
    size = len(browser.all("[data-item]"))
    browser.press("r" * (size + 2))
    browser.see("main", "Nothing is waiting")
    assert len(decisions(root)) == size
    browser.press("u")
    browser.see(".question", "Does this relation hold?")


def test_a_correction_rejects_the_suggestion_and_keys_follow_the_queue(browser, client, root):
    browser.open(client, "/review/relations")
    second = json.loads(browser.all("[data-item]")[1].get_attribute("data-yes"))
    browser.press("j", "x", "dune", Keys.ENTER)
    browser.see("#pending", "2 not built yet")
    subject, action, value = map(second.get, ("subject", "action", "value"))
    assert decisions(root) == [f"{subject},{action},dune", f"{subject},remove_{action},{value}"]


def test_a_concept_page_takes_decisions_and_shows_those_made_elsewhere(browser, client, root):
    browser.open(client, "/term?name=dune")
    browser.press("d", "A heap of <b>sand</b>.", Keys.ENTER)
    browser.see(".definition", "A heap of <b>sand</b>.")
    browser.press("m", "nothing such", Keys.ENTER)
    browser.see("#dialog-problem", "is not a term")
    browser.press(Keys.ESCAPE)
    client.decide("dune,prefer,sand hill")
    browser.see("h1", "sand hill")
    browser.press("u")
    browser.wait(lambda: not browser.all(".definition"))
    assert decisions(root) == ["dune,prefer,sand hill"]


def test_the_button_rebuilds_and_reports_a_failure(browser, client, root):
    params = (root / "params.yaml").read_text()
    (root / "params.yaml").unlink()
    create_workspace(root, language="en")
    (root / "params.yaml").write_text("langauge: en\n")
    browser.open(client, "/term?name=dune")
    browser.tab_to("#rebuild")
    browser.press(Keys.ENTER)
    browser.see("#progress", "langauge")
    (root / "params.yaml").write_text(params)
    browser.press("p", "sand hill", Keys.ENTER)
    browser.see(".decided", "not built yet")
    browser.all("#rebuild")[0].click()
    browser.wait(lambda: browser.all("progress")[0].get_property("value") > 1, 300)
    browser.see("#progress", "The build is done", 600)
    browser.wait(lambda: "not built yet" not in browser.texts("body")[0])
    assert '"sand hill"@en' in (root / "exports/kb.ttl").read_text()


def test_a_query_is_run_and_a_faulty_one_explained(browser, reader):
    browser.open(reader, "/query")
    for query, selector, words in [
        ("SELECT ?l { [] skos:prefLabel ?l }", "#answer", "breakwater"),
        ("SELECT {", "[role=alert]", "line 1"),
    ]:
        (field,) = browser.all("#query textarea")
        field.clear()
        field.send_keys(query, Keys.CONTROL, Keys.ENTER)
        browser.see(selector, words)
        browser.wait(lambda: browser.all("body[data-ready]"))


def test_a_page_of_another_origin_can_neither_read_nor_decide(browser, client, reader, root):
    browser.execute_cdp_cmd("Page.setBypassCSP", {"enabled": True})
    browser.open(reader, "/")
    outcome = browser.execute_async_script(
        """const [other, done] = arguments;
        const body = JSON.stringify({ add: [{ subject: "dune", action: "reject" }] });
        const headers = { "Content-Type": "application/json" };
        Promise.allSettled([
          fetch("/status"),
          fetch(`${other}/sparql?query=ASK{}`),
          fetch(`${other}/decisions`, { method: "POST", body, headers }),
          fetch(`${other}/decisions`, { method: "POST", body, mode: "no-cors" }),
        ]).then((all) => done(all.map((one) => one.status)));""",
        str(client.base_url),
    )
    browser.execute_cdp_cmd("Page.setBypassCSP", {"enabled": False})
    assert outcome == ["fulfilled", "rejected", "rejected", "rejected"]
    assert decisions(root) == []
    assert any("CORS" in entry["message"] for entry in browser.get_log("browser"))


def test_every_view_has_sound_contrast_and_fits_a_phone(browser, sample):
    phone = {"width": 375, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        for path in VIEWS:
            browser.get(f"{sample.base_url}{path}")
            spare = "const e = document.documentElement; return e.clientWidth - e.scrollWidth"
            assert browser.execute_script(spare) == 0, path
            for scheme in ("dark", "light"):
                features = [{"name": "prefers-color-scheme", "value": scheme}]
                browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
                assert browser.execute_script(FAINT) == [], (path, scheme)
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
