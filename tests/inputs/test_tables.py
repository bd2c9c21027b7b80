import csv
import io

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from kbbuild.errors import BuildError
from kbbuild.export.sheets import csv_text
from kbbuild.inputs.tables import read_table

EXPECTED = [("NA", "ion"), ("007", "código"), ("1e3", "a, b"), ("null", "")]
CLEAN = 'term,category\nNA,ion\n007,código\n1e3,"a, b"\nnull,\n'


def read(tmp_path, content, required=("term", "category"), name="t.csv", **options):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, required, **options)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "sep=;\nTerm;CATEGORY\nNA;ion\n007;código\n1e3;a, b\nnull\n",
        "Seeds, 24\n\n term \t Category\t\nNA\tion\n\t\n007 \t co\u0301digo\n1e3\ta, b\nnull\t\n",
        'category,extra,term\nion,x,NA\n,,\ncódigo,,007\n"a, b",, 1e3\n,,null',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content).select("term", "category").rows() == EXPECTED


def test_a_workbook_reads_like_text_and_keeps_its_row_numbers(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("About").write(0, 0, "Seeds are on the next sheet")
        sheet = book.add_worksheet()
        for at, row in enumerate([("Term", "Category"), *EXPECTED, (12, 1.5)], 2):
            sheet.write_row(at, 1, row)
    table = read_table(tmp_path / "t.xlsx", ["term", "category"])
    assert table.select("term", "category").rows() == [*EXPECTED, ("12", "1.5")]
    assert table["line"].to_list() == [4, 5, 6, 7, 8]


def test_lines_count_through_blank_rows_and_quoted_line_breaks(tmp_path):
    table = read(tmp_path, 'term,category\n\n"sand\ndune",a\ngroyne,b\n')
    assert table.select("line", "term").rows() == [(3, "sand dune"), (5, "groyne")]


def test_commas_belong_to_the_value_in_a_single_column(tmp_path):
    table = read(tmp_path, 'term\n1,2-dichloroethane\n"a, b"\n', ["term"])
    assert table["term"].to_list() == ["1,2-dichloroethane", "a, b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,group\nsand,sediment\n", "no header with the columns term, category; line 1 reads"),
        ("term,category\nsand,fine,sediment\n", "line 2: has 3 cells, and the header has 2"),
        ('term,category\n"sand,a\nsilt,b\n', "line 2: a double quote opens here and never closes"),
        ("term,term,category\na,b,c\n", "two columns named `term`"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(BuildError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "terms"),
    [
        ("Terms\nsand\nsilt\n", ["sand", "silt"]),
        ("label,frequency\nsand,3\nsilt,2\n", ["sand", "silt"]),
        ("Terms\n\nterm\nsand\n", ["sand"]),
        ("sand\tSpecific\nsilt\tCommon\nclay\tCommon\n", ["sand", "silt", "clay"]),
        ("bond\nloan\nrate\nterm\nlabel\n", ["bond", "loan", "rate", "term", "label"]),
        ('term\n"green" roof\nsa\u200bnd\x00\n', ['"green" roof', "sand"]),
    ],
)
def test_a_list_of_terms_loses_no_line_and_gains_no_header(tmp_path, content, terms):
    assert read(tmp_path, content, ["term"], headerless=True)["term"].to_list() == terms


def test_several_columns_without_a_header_are_not_taken_for_terms(tmp_path):
    with pytest.raises(BuildError, match="no header with the columns term; line 1 reads `sand,3`"):
        read(tmp_path, "sand,3\nsilt,2\nclay,1\n", ["term"], headerless=True)


def test_a_quote_after_another_separator_opens_nothing(tmp_path):
    table = read(tmp_path, 'term,category\n"sand, fine;",a\n')
    assert table.select("term", "category").rows() == [("sand, fine;", "a")]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("=+-@'\",;aé1", min_size=1), min_size=1, max_size=5))
def test_what_we_write_is_no_formula_and_reads_back_whole(tmp_path_factory, terms):
    text = csv_text(pl.DataFrame({"term": terms, "category": "x"}))
    assert not any(row[0][0] in "=+-@" for row in csv.reader(io.StringIO(text)))
    assert read(tmp_path_factory.mktemp("t"), text)["term"].to_list() == terms
