import polars as pl
import pytest

HEADER = "id\tleft\ttarget\tright\tsense"


def concordance(lines, labelled=()):
    rows = lines.select("left", "target", "right", "sense").rows()
    cells = [(f"u{n}", *row[:3], row[3] * (n in labelled)) for n, row in enumerate(rows)]
    return "\n".join([HEADER, *map("\t".join, cells)]) + "\n"


@pytest.fixture
def senses(cli, tmp_path):
    def run(content, *options):
        (tmp_path / "in.tsv").write_bytes(content.encode() if isinstance(content, str) else content)
        result = cli(tmp_path, "senses", "in.tsv", *options, "-o", "out.tsv")
        return (tmp_path / "out.tsv").read_text() if result.exit_code == 0 else result.output

    return run


def last_column(text):
    return [line.split("\t")[-1] for line in text.splitlines()[1:]]


def test_empty_senses_are_filled_and_nothing_else_changes(senses, bank):
    assert senses(concordance(bank, range(0, 52, 3))) == concordance(bank, range(52))


def test_a_given_sense_is_never_overruled(senses, bank):
    wrong = bank.with_columns(bank["sense"].clone().scatter(3, "money"))
    assert last_column(senses(concordance(wrong, range(50))))[3] == "money"


@pytest.mark.parametrize("options", [[], ["--clusters", 2]])
def test_induction_finds_two_senses_and_numbers_them_by_size(senses, bank, options):
    assert last_column(senses(concordance(bank), *options)) == ["1"] * 28 + ["2"] * 24


def test_induction_keeps_one_sense_whole(senses, bank, water):
    for lines in (water, bank.filter(sense="river"), bank.filter(sense="money"), bank[26:30]):
        assert set(last_column(senses(concordance(lines)))) == {"1"}


@pytest.mark.parametrize(
    "options",
    [
        ["--representation", "D-C-UR"],
        ["--representation", "I-A-R1", "--dimension", 20],
        ["--representation", "I-W-UR", "--word-matrix", "hypothesis", "--consolidation", "idf"],
    ],
)
def test_the_methods_of_the_thesis_part_uses_that_share_words(senses, options):
    frames = [
        ("The muddy river", "floods.", "river"),
        ("The rich lender", "pays interest.", "money"),
    ]
    rows = [(f"{left} and the", "bank", right, sense) for left, right, sense in frames] * 10
    lines = pl.DataFrame(rows, ["left", "target", "right", "sense"], orient="row")
    found = senses(concordance(lines, range(12)), "--classifier", "rocchio", *options)
    assert last_column(found) == ["river", "money"] * 10
    found = senses(concordance(lines), "--clusterer", "kmeans", "--clusters", 2, *options)
    assert last_column(found) == ["1", "2"] * 10


def test_a_file_as_editors_save_it_gives_the_same_senses(senses, bank):
    clean = concordance(bank, [0, 5, 9, 30, 35, 40])
    untidy = HEADER.title() + "\r\n"
    untidy += "\r\n".join(["", *(line.rstrip("\t") for line in clean.splitlines()[1:])])
    assert last_column(senses(untidy.encode("utf-16"))) == last_column(senses(clean))


def test_columns_keep_their_order_and_quotes_are_text(senses):
    text = 'sense\tid\tleft\ttarget\tright\tnote\n{}\t1\t"The\tbank\t\tx\nA\t2\t\tbank\t="a"\t\n'
    assert senses(text.format("")) == text.format("A")


@pytest.mark.parametrize(
    "options", [[], ["--clusters", 2], ["--clusters", 2, "--clusterer", "kmeans"]]
)
def test_lines_without_any_context_have_one_sense(senses, options):
    assert last_column(senses(HEADER + "\n1\t\tof\t\t" * 20, *options)) == ["1"] * 20


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id\tleft\ttarget\tright\n", [], "in.tsv, line 1: has no column sense"),
        ("id,left,target,right,sense\n", [], "separated by tabs"),
        (f"{HEADER}\n1\ta\tbank\tb\t\n\n2\ta\tbank\n", [], "line 4: has 3 columns"),
        (f"{HEADER}\n1\ta\tbank\tb\tc\tX\n", [], "line 2: has 6 columns"),
        (f"{HEADER}\n1\ta\t \tb\t\n", [], "line 2: has no target"),
        ("", [], "in.tsv: is empty"),
        pytest.param(
            HEADER + "".join(f"\n1\ta\tbank\tb\t{n}" for n in range(101)),
            [],
            "more than 100",
            id="101",
        ),
        (f"{HEADER}\n1\ta\tbank\tb\t\n", ["--clusters", 2], "Lower --clusters"),
        (f"{HEADER}\n", ["--classifier", "rochio"], "rocchio"),
    ],
)
def test_faults_are_named(senses, tmp_path, text, options, message):
    assert message in senses(text, *options)
    assert not (tmp_path / "out.tsv").exists()


@pytest.mark.network
def test_an_encoder_needs_few_examples(senses, bank):
    found = senses(concordance(bank, [5, 9, 35, 39]), "--encoder", "Xenova/all-MiniLM-L6-v2")
    assert (pl.Series(last_column(found)) == bank["sense"]).mean() >= 0.95
