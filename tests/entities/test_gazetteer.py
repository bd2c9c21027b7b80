import gzip
import io
import zipfile

import polars as pl
import pytest
import xlsxwriter

from kbbuild.entities import gazetteer
from kbbuild.errors import BuildError

WORDS = pl.Series(["Bahía", "de", "Cádiz", "Lyme", "Bay", "Etna"])
CADIZ = [("Bahía de Cádiz", "bay", 36.55, -6.25)]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(name, content, types=("bay",)):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return gazetteer.read_gazetteer([path], WORDS, types)

    return run


def entries(names):
    return names["name", "type", "latitude", "longitude"].unique(maintain_order=True).rows()


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("ES.txt", str.encode),
        ("ES.txt", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("ES.txt.gz", lambda text: gzip.compress(text.encode())),
        ("ES.zip", lambda text: zipped({"readme.txt": "Readme", "ES.txt": text})),
        ("ES.zip", lambda text: zipped({"__MACOSX/._ES.txt": b"\0\5", "ES/ES.txt": text})),
    ],
)
def test_a_dump_is_filtered_by_type_and_by_the_corpus(read, geonames_row, name, pack):
    dump = (
        geonames_row(1, "Bahía de Cádiz", 36.55, -6.25, area="ES.51", others="Cadiz Bay,Кадис")
        + geonames_row(2, "Ensenada de Barbate", 36.2, -5.9)
        + geonames_row(3, 'Hotel "Cádiz', 36.5, -6.3, "S.HTL")
    )
    names = read(name, pack(dump))
    assert entries(names) == CADIZ
    assert names["form", "geonames_id"].rows() == [("Bahía de Cádiz", 1), ("Cadiz Bay", 1)]


def test_a_feature_code_is_a_type(read, geonames_row):
    names = read("IT.txt", geonames_row(1, "Etna", 37.75, 15.0, "T.VLC"), ["vlc"])
    assert entries(names) == [("Etna", "vlc", 37.75, 15.0)]


@pytest.mark.parametrize(
    "content",
    [
        "name,type,latitude,longitude\nBahía de Cádiz,bay,36.55,-6.25\n",
        "Name;Type;Latitude;Longitude\r\nBahía de Cádiz;Bays;36,55;-6,25\r\n;;;\r\n".encode(
            "cp1252"
        ),
        "name\ttype\tlatitude\tlongitude\nBahía de Cádiz\tBAY\t36.55\t−6.25\n".encode("utf-16"),
        "\ufeffid, Name, Type, Lat, Lon\n7, Bahía de Cádiz , bay, 36.55, -6.25",
        "Name\tType\tLAT\tLNG\nBahía de Cádiz\tbay\t36.55\t-6.25",
        "name,type,latitude,longitude\nBahía de Cádiz,bay,36.55° N,6.25°W\n",
        'name,type,latitude,longitude\nBahía de Cádiz,bay,36°33′N,"6° 15\' 00"" W"\n',
    ],
)
def test_tables_as_people_save_them(read, content):
    assert entries(read("bays.csv", content)) == CADIZ


def test_a_zipped_table(read):
    table = "name,type,latitude,longitude\nBahía de Cádiz,bay,36.55,-6.25\n"
    with pytest.raises(BuildError, match=r"bays\.zip, bays\.csv.*Unpack"):
        read("bays.zip", zipped({"bays.csv": table}))


def test_a_workbook(read):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Type", "Latitude", "Longitude"])
        sheet.write_row(1, 0, CADIZ[0])
    assert entries(read("bays.xlsx", data.getvalue())) == CADIZ


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Lyme Bay,bay,north,-2.9", "latitude `north` is not"),
        ("Lyme Bay,bay,50.6,", "only one of latitude and longitude"),
        ("Lyme Bay,bay,150.6,-2.9", "out of range"),
        ("Lyme Bay,bay,2.9 W,50.6 N", "latitude `2.9 W` is not"),
        ("Lyme Bay,bay,50°75'N,2.9", "latitude `50°75'N` is not"),
        ("Lyme Bay,,50.6,-2.9", "type is empty"),
        (",bay,50.6,-2.9", "name is empty"),
        ("Lyme Bay,bay,50,6,-2,9", "has 6 cells"),
    ],
)
def test_a_malformed_table_row_is_reported_with_its_line(read, row, problem):
    with pytest.raises(BuildError, match=rf"bays\.csv, line 4: .*{problem}"):
        read("bays.csv", f"name,type,latitude,longitude\nStart Bay,bay,50.3,-3.6\n\n{row}\n")


def test_a_malformed_dump_row_is_reported_with_its_line(read, geonames_row, monkeypatch):
    monkeypatch.setattr(gazetteer, "BLOCK_BYTES", 200)
    good = geonames_row(1, "Lyme Bay", 50.6, -2.9)
    with pytest.raises(BuildError, match=r"GB\.zip, GB\.txt, line 12: has 3 tab-separated"):
        read("GB.zip", zipped({"GB.txt": good * 11 + "2\tStart Bay\t50\n" + good}))
    with pytest.raises(BuildError, match=r"GB\.txt, line 8: latitude `x`"):
        read("GB.txt", good * 7 + geonames_row(2, "Lyme Bay", "x", 0))


def test_a_broken_download_is_named(read, geonames_row):
    whole = zipped({"GB.txt": geonames_row(1, "Lyme Bay", 50.6, -2.9)})
    with pytest.raises(BuildError, match=r"GB\.zip: not a readable archive"):
        read("GB.zip", whole[:-30])
