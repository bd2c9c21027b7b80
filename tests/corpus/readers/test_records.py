import contextlib
import gzip
import io
import random

import pytest
import xlsxwriter

from kbbuild.errors import BuildError

DUNES = ("Dunes\n\nSand drifts, and piles up.", "7", "Dunes", 2019, "Shore")


SCOPUS = '\ufeff"Title","Year","Source title","Abstract","Source","EID"\n'
EXPORTS = {
    "scopus.csv": SCOPUS + 'Dunes,2019,Shore,"Sand drifts, and piles up. © 2019 Lee",Scopus,7\n',
    "a.CSV": "Search: dunes\n\nID; Title ;Year;Journal;ABSTRACT\n"
    "7;Dunes;2019;Shore;Sand drifts, and piles up.",
    "savedrecs.txt": "PT\tAU\tTI\tSO\tAB\tPY\tUT\n"
    'J\t"Lee\tDunes\tShore\tSand drifts, and piles up.\t2019\t7',
    "a.ris": "TY  - JOUR\r\nID  - 7\r\nT1  - Dunes\r\nJO  - Shore\r\nPY  - 2019///\r\n"
    "N2  - Sand drifts,\r\nand piles up.\r\nER  - ",
    "pubmed.txt": "PMID- 7\nDP  - 2019 Feb\nTI  - Dunes\n"
    "AB  - Sand drifts, \n      and piles up.\nJT  - Shore\nPT  - Review\n",
    "wos.txt": "FN Web of Science\nVR 1.0\nPT J\nTI Dunes\nSO Shore\n"
    "AB Sand drifts,\n   and piles up.\nPY 2019\nUT 7\nER\n\nEF",
}


@pytest.mark.parametrize(("name", "content"), EXPORTS.items())
def test_an_export_gives_title_and_abstract_whatever_its_format(read, name, content):
    assert [record[:5] for record in read(name, content)] == [DUNES]


def test_medline_records_need_no_closing_tag(read):
    text = "PMID- 1\nTI  - Tides\nAB  - AIM: To see. RESULTS: We saw.\n\nPMID- 2\nTI  - Waves\n"
    found = [(record.id, record.text.split()) for record in read("a.nbib", text)]
    assert found == [("1", ["Tides", "To", "see.", "We", "saw."]), ("2", ["Waves"])]


def test_a_workbook_has_a_document_for_each_row_under_its_header(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        book.add_worksheet("About").write(0, 0, "Exported")
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["SEARCH QUERY", "dune:ti"])
        sheet.write_row(3, 0, ["PUI", "Title", "Publication Year", "Source title", "Abstract"])
        sheet.write_row(4, 0, [7, "Dunes", 2019, "Shore", "Sand drifts, and piles up."])
    (record,) = read("embase.xlsx", data.getvalue())
    assert (record[:5], record.remark) == (DUNES, "no text column in sheet About")


def test_commas_are_text_in_a_single_column(read):
    records = read("a.csv", "Text\nIt holds 1,000 boats.\nSand, mud.\n")
    assert [record.text for record in records] == ["It holds 1,000 boats.", "Sand, mud."]


LOG = "site,remark,cause\nA,the bank slid into the creek,Rain\nB,a boat ran onto the bar,Fog\n"


def test_other_columns_are_named_or_found_by_their_prose(read):
    guessed = read("log.csv", LOG)
    assert [r.text for r in guessed] == ["the bank slid into the creek", "a boat ran onto the bar"]
    assert guessed[0].remark.startswith("took the text from remark")
    assert read("log.csv", LOG, text_columns=("Cause", "site"))[1][:2] == ("Fog\n\nB", "2")


@pytest.mark.parametrize(
    ("content", "columns", "status"),
    [
        ("x,y\n1,2\n", (), "no text column: no prose among x, y"),
        (LOG, ("remrak",), "no text column: remrak is not among site, remark, cause"),
        ('id,text\n1,"Sand\n2,Mud\n', (), "damaged: line 2: a double quote opens here"),
        ("id,text\n1,Sand, mud\n", (), "damaged: line 2 has 3 cells, and the header has 2"),
    ],
)
def test_a_table_that_would_be_misread_is_set_aside(read, content, columns, status):
    (record,) = read("a.csv", content, text_columns=columns)
    assert record.status.startswith(status)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(read, encoding, end):
    text = "Dueñas’s café – 5 €.\n\nL’œil.\n"
    assert read("a.txt", text.replace("\n", end).encode(encoding))[0].text == text


def test_binary_data_is_not_text(read):
    assert read("a.txt", "Sand drifts inland.".encode("utf-16-le"))[0].status.startswith("not text")


def test_conllu_is_cut_at_each_new_document(read):
    records = read("a.conllu", "# newdoc id = a\n1\tx\n\n# newdoc id = b\n1\ty\n")
    assert [(r.id, r.text.split(), r.format) for r in records] == [
        ("a", ["1", "x"], "conllu"),
        ("b", ["1", "y"], "conllu"),
    ]


def test_an_archive_gives_each_member_or_its_reason(read, zipped):
    inner = zipped({"c.md.gz": gzip.compress(b"*Mud*")})
    members = {"../b.TXT": "Sand", "__MACOSX/._b.txt": "x", "~$a.docx": "x", "d/e.zip": inner}
    records = read("a.zip", zipped(members | {"f.doc": "x", "g.gz.txt.gz": "cut"}))
    assert [(r.member, r.text, r.status.partition(";")[0]) for r in records] == [
        ("b.TXT", "Sand", "read"),
        ("d/e.zip/c.md.gz", "Mud", "read"),
        ("f.doc", "", "unknown format: save it as DOCX or PDF"),
        ("g.gz.txt.gz", "", "damaged: not a whole gzip file"),
    ]


def test_archives_are_held_to_their_limits(read, zipped):
    text = b"sand " * 300_000
    for name, data in (("a.txt.gz", gzip.compress(text)), ("a.zip", zipped({"a.txt": text}))):
        assert read(name, data, max_bytes=2 * 10**6)[0].status == "read"
        assert read(name, data, max_bytes=10**6)[0].status.startswith("too large")
    shared = zipped({name: gzip.compress(text) for name in ("a.txt.gz", "b.txt.gz")})
    assert [r.status[:9] for r in read("a.zip", shared, max_bytes=2 * 10**6)] == [
        "read",
        "too large",
    ]
    for _ in range(6):
        text = zipped({"a.zip": text})
    assert read("a.zip", text)[0].status.startswith("too deep")


def test_a_damaged_file_of_any_format_gives_text_or_a_reason(read, pdf, zipped):
    generator = random.Random(0)
    files = {
        "a.pdf": pdf([(50, 200, "Sand drifts.")]),
        "a.zip": zipped({"a.txt": "Sand drifts."}),
        "a.xml": b"<article><body><p>Sand drifts.</p></body></article>",
        "a.csv": LOG.encode(),
        "a.md": b"# Sand\n\nIt *drifts*.",
        "a.jsonl": b'{"text": "Sand drifts."}',
    }
    for name, data in files.items():
        for _ in range(40):
            damaged = bytearray(data)
            for at in generator.sample(range(len(data)), 3):
                damaged[at] = generator.randrange(256)
            with contextlib.suppress(BuildError):
                for record in read(name, bytes(damaged)):
                    assert bool(record.text.strip()) == (record.status == "read")
