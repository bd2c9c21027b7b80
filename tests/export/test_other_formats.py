import zipfile

import polars as pl
import rdflib
from python_calamine import CalamineWorkbook

import kbbuild
from kbbuild.checks.files import check_file
from kbbuild.export.workbook import write_workbook
from kbbuild.inputs.vocabulary import read_vocabulary


def test_tbx_has_the_labels_and_definitions_of_the_rdf(sample_exports):
    tbx, rdf = (read_vocabulary(sample_exports / name) for name in ("kb.tbx", "kb.ttl"))
    assert tbx.labels.equals(rdf.labels.filter(pl.col("role") != "hidden"))
    assert tbx.definitions.equals(rdf.definitions)
    assert len(tbx.definitions) > 10


def test_markup_and_control_characters_stay_text_in_tbx_and_the_report(workspace):
    workspace.write("data/corpus/<i>.txt", "The rotor turns.")
    workspace.write("params.yaml", "export: {title: '<script>{0}', skos_xl: true}")
    workspace.curate(
        "rotor,prefer,<script>&", "rotor,define,a\x07</descrip>", "rotor,label,épi,,fr"
    )
    base = workspace.build()
    tbx = read_vocabulary(workspace.root / "exports/kb.tbx")
    assert {"<script>&", "épi"} <= set(tbx.labels.filter(role="pref")["label"])
    assert tbx.definitions["text"].to_list() == ["a</descrip>"]
    assert "<script>" not in (workspace.root / "exports/report.html").read_text("utf-8")
    assert base.sparql(
        'ASK { [] skos:prefLabel "épi"@fr; skosxl:prefLabel/skosxl:literalForm "épi"@fr }'
    )
    assert check_file(workspace.root / "exports/kb.ttl") == []


def test_a_workbook_has_no_formula(tmp_path):
    table = pl.DataFrame({"label": ["=1+1", "007"], "n": [-1, None], "selected": [True, False]})
    write_workbook(tmp_path / "t.xlsx", table)
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")
    sheet = CalamineWorkbook.from_path(tmp_path / "t.xlsx").get_sheet_by_name(
        "terms", load_merged_cells=False
    )
    assert sheet.to_python()[1:] == [["'=1+1", -1, True], ["007", "", False]]


def test_the_skosmos_block_names_the_exports_scheme(sample_exports):
    config = rdflib.Graph().parse(sample_exports / "skosmos.ttl")
    (scheme,) = config.objects(None, rdflib.URIRef("http://purl.org/net/skosmos#mainConceptScheme"))
    assert kbbuild.open(sample_exports).sparql(f"ASK {{ <{scheme}> a skos:ConceptScheme }}")
