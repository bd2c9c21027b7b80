from bs4 import BeautifulSoup

TEXT = "A groyne is a kind of structure. Storm waves cause beach erosion. Groynes trap the sand."


def test_the_report_says_what_was_read_found_and_left_unused(build, tmp_path):
    files = {
        "terms.csv": "term\ngroyne\nstructure\nstorm wave\nbeach erosion\n",
        "curation.csv": "subject,action\ngroyne,accept\npolder,accept\n",
    }
    build("publish", [TEXT, TEXT], files=files)
    page = BeautifulSoup(next(tmp_path.rglob("report.html")).read_text(), "html.parser")
    words = " ".join(page.main.get_text(" ").split())
    assert "1 of 2 documents were read: 3 sentences" in words
    assert "0001.txt duplicate: of 0000.txt" in words
    assert "groyne 2" in words
    assert "causes 1 storm waves → beach erosion" in words.replace("wave →", "waves →")
    assert "in effect: 1 of 2. Line 3, polder, accept" in words
    assert all(page.select(link["href"]) for link in page.select("nav a"))
    assert not page.select("script, link, [src]")
