import pytest

LEFT = [
    "Waves that reach the shore at an angle drive a",
    "current along the beach, and this current carries",
    "sand from the cliffs towards the inlet, where the",
]
RIGHT = [
    "tide sweeps it into a shoal that grows each year",
    "until a storm cuts a new channel through the bar",
    "and the cycle starts again.",
]
PROSE = " ".join(LEFT + RIGHT)


def column(x, lines, y=200, size=10):
    return [(x, y + 12 * at, line, size) for at, line in enumerate(lines)]


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 5), (3, 4, 5, 0, 1, 2), (0, 3, 1, 4, 2, 5)])
def test_columns_are_read_in_order_however_they_were_drawn(blocks, pdf, order):
    lines = column(50, LEFT) + column(310, RIGHT)
    title = (50, 150, "Sand on the move along an open coast", 20)
    assert blocks("a.pdf", pdf([title, *(lines[at] for at in order)])) == [title[2], PROSE]


def test_columns_under_a_wide_paragraph_follow_those_above_it(blocks, pdf):
    wide = "A paragraph that spans the page divides the columns above it from the columns below it."
    below = column(50, ["Dunes hold the sand."], 400) + column(310, ["Marshes hold the mud."], 400)
    page = [*below, (50, 300, wide), *column(50, LEFT), *column(310, RIGHT)]
    assert blocks("a.pdf", pdf(page)) == [
        PROSE,
        wide,
        "Dunes hold the sand.",
        "Marshes hold the mud.",
    ]


def test_a_sentence_runs_past_footnotes_and_furniture_and_keeps_its_first_page(blocks, pdf):
    def page(number, *lines):
        head = [(50, 40, "Coastal Letters"), (450, 40, f"Section {'ABC'[number]}")]
        stamp = (30, 600, "Downloaded on Monday", 10, "0 1 -1 0")
        return [*head, stamp, *lines, (280, 810, f"{number + 117}")]

    data = pdf(
        page(0, *column(50, LEFT), (50, 700, "A note in small type.", 8)),
        page(
            1,
            (50, 150, "Fig. 1 | A shoal at low water.", 8),
            *column(50, [*RIGHT[:2], "at last. The bar then heals."]),
        ),
        page(2, (50, 200, "The end is near.")),
    )
    assert blocks("a.pdf", data) == [
        " ".join([*LEFT, *RIGHT[:2], "at last."]),
        "A note in small type.",
        "|",
        "A shoal at low water.",
        "The bar then heals.",
        "|",
        "The end is near.",
    ]


def test_headings_and_cells_stay_out_of_sentences(blocks, pdf):
    table = [
        (50, 300, "salt marsh"),
        (150, 300, "fine silt"),
        (50, 312, "tidal flat"),
        (150, 312, "muddy sand"),
    ]
    page = [(50, 188, "Longshore drift"), *column(50, LEFT + RIGHT), *table]
    found = blocks("a.pdf", pdf(page))
    assert found[:2] == ["Longshore drift", PROSE]
    assert sorted(found[2:]) == ["fine silt", "muddy sand", "salt marsh", "tidal flat"]


def test_broken_words_are_joined_and_real_hyphens_kept(blocks, pdf):
    lines = [
        "The cliffs along this shore are worn back by ero-",
        "sion in winter, and the beach is fed by a wave-",
        "driven current.",
    ]
    assert blocks("a.pdf", pdf(column(50, lines))) == [
        "The cliffs along this shore are worn back by erosion in winter, and the beach is fed by a "
        "wave-driven current."
    ]


def test_raised_citations_go_and_exponents_stay(blocks, pdf):
    page = [
        (50, 200, "Erosion"),
        (84, 196, "12,13", 6),
        (102, 200, "took 3 km"),
        (145.5, 196, "2", 6),
        (152, 200, "of land."),
    ]
    assert blocks("a.pdf", pdf(page)) == ["Erosion took 3 km² of land."]


def test_a_landscape_page_is_read_along_its_text(blocks, pdf):
    page = [(200 + 12 * at, 700, line, 10, "0 1 -1 0") for at, line in enumerate(LEFT + RIGHT)]
    assert blocks("a.pdf", pdf(page)) == [PROSE]


def test_the_first_page_gives_title_and_year_but_no_byline(read, pdf):
    front = [(50, 120, "Sand on the move", 20), (50, 150, "Ann B. Field and Bo Strand")]
    (record,) = read(
        "a.pdf", pdf([*front, *column(50, LEFT + RIGHT), (50, 500, "© 2019 The authors")], [])
    )
    assert (record.title, record.year) == ("Sand on the move", 2019)
    assert record.text == f"Sand on the move\n\n{PROSE}\f"
    assert record.remark.startswith("1 of 2 pages have no text")


def test_a_long_file_reads_the_same_on_several_cores(read, pdf):
    data = pdf(
        *(column(50, [f"Survey {'abcdefghij'[n % 10]} found {n} dunes."]) for n in range(80))
    )
    (alone,) = read("a.pdf", data)
    assert alone.text.split("\f")[79] == "Survey j found 79 dunes."
    assert read("a.pdf", data, cores=2) == [alone]


def test_each_fault_has_its_reason(read, pdf):
    key = "<" + "ab" * 32 + ">"
    locked = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    files = {
        "no text: a scan": pdf([]),
        "encrypted": pdf(column(50, LEFT), trailer=locked),
        "damaged: the PDF is truncated": pdf(column(50, LEFT))[:-40],
        "damaged: not a PDF": b"<html>Access denied</html>",
        "damaged: not a readable PDF": b"%PDF-1.4\nnothing\n%%EOF",
    }
    for reason, data in files.items():
        assert read("a.PDF", data)[0].status.startswith(reason)


def test_text_with_form_feeds_is_paged_too(blocks):
    pages = [
        f"Shore Report {n}\n\n" + "\n".join(lines) + f"\n\n{n}\n"
        for n, lines in enumerate([LEFT, RIGHT])
    ]
    assert blocks("a.txt", "\f".join(pages)) == [PROSE, "|"]


def test_numbered_lines_near_the_edge_keep_their_words(blocks, pdf):
    def page(first, lines):
        numbers = [(20, 40 + 12 * at, str(first + at)) for at in range(3)]
        return [*numbers, *column(50, lines, y=40)]

    assert blocks("a.pdf", pdf(page(1, LEFT), page(4, RIGHT))) == [PROSE, "|"]


def test_accents_drawn_apart_join_their_letters(blocks, pdf):
    page = [(50, 200, "The Bah´ia dune near K¨oln: it´s a `ridge'.")]
    assert blocks("a.pdf", pdf(page)) == ["The Bahía dune near Köln: it´s a `ridge'."]
