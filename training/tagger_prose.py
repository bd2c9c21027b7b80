"""Collect the paragraphs of HTML manuals that are in one language, for `tagger_silver.py`.

python training/tagger_prose.py LANGUAGE FOLDER OUTPUT.jsonl
"""

import argparse
import re
from pathlib import Path

import polars as pl
from bs4 import BeautifulSoup

from kbbuild.corpus.languages import function_words


def paragraphs(page: Path, language: str) -> str:
    """Keep a page's prose, without the parts that were never translated."""
    own = function_words(language) - function_words("en")
    english = function_words("en") - function_words(language)
    kept = []
    for element in BeautifulSoup(page.read_bytes(), "html.parser").select("p, div.para"):
        text = " ".join(element.get_text().split())
        words = re.findall(r"\w+", text)
        if len(words) > 8 and sum(w in own for w in words) > 4 * sum(w in english for w in words):
            kept.append(text)
    return "\n\n".join(kept)


def main() -> None:
    """Write one record a page."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    pages = sorted(arguments.folder.rglob("*.html"))
    texts = [paragraphs(page, arguments.language) for page in pages]
    pl.DataFrame({"text": [text for text in texts if text]}).write_ndjson(arguments.output)


if __name__ == "__main__":
    main()
