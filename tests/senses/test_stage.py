"""Senses through the whole build."""

import polars as pl
import pytest
from rdflib import Graph, Literal, Namespace, URIRef
from rdflib.namespace import SKOS

import kbbuild
from kbbuild.errors import BuildError

KB = Namespace("https://terms.test/kb/ontology#")
KNOWN = "term\nbank\nwater\nflood\ninflation\nslope\nfinancial institution\nloan\nlevee\nbar\n"
EXAMPLES = """term,sense,example
bank,shore,Sheep graze on the banks of the lake.
bank,shore,The current eroded the bank of the channel.
Banks,finance,The bank lent us money for the house.
bank,Finance,"Her bank, a large lender, pays good interest."
"""
UNASKED_OFF = {"senses": {"split_confidence": 1}}


def documents(lines):
    """Four sentences a document, each of one sense."""
    parts = lines.partition_by("sense")
    return [" ".join(rows["sentence"]) for part in parts for rows in part.iter_slices(4)]


def curation(*lines):
    return {"curation.csv": "\n".join(["subject,action,value", *lines])}


@pytest.fixture
def senses(build, bank):
    def run(files=None, params=None, lines=bank):
        files = {"terms.csv": KNOWN} | (files or {})
        return build("senses", documents(lines), files=files, params=params)

    return run


def by_sentence(tables):
    """Give the qualifier of the mention in each sentence."""
    sentence = tables["annotate/tokens"]["sentence_id"].gather(
        tables["senses/mention_senses"]["start"]
    )
    qualifiers = tables["senses/senses"]["qualifier"].gather(
        tables["senses/mention_senses"]["sense"]
    )
    return dict(zip(tables["annotate/sentences"]["text"].gather(sentence), qualifiers, strict=True))


def accuracy(tables, bank, names):
    found = by_sentence(tables)
    right = [found[text] == names[sense] for sense, text in bank.select("sense", "sentence").rows()]
    return sum(right) / len(right)


def test_strong_evidence_splits_a_term_and_words_its_senses(senses, bank):
    tables = senses()
    river, money = tables["senses/senses"].to_dicts()
    assert (river["sense"], river["frequency"], money["frequency"]) == (0, 28, 24)
    assert {"river", "stream"} <= set(river["context_words"])
    assert {"money", "debt"} <= set(money["context_words"])
    assert river["qualifier"] == river["context_words"][0]
    assert accuracy(tables, bank, {"river": river["qualifier"], "money": money["qualifier"]}) == 1


def test_two_topics_are_not_two_senses(senses, water):
    tables = senses(lines=water)
    assert tables["senses/senses"].is_empty()
    assert tables["senses/suggestions"].is_empty()


def test_a_suggestion_that_the_curator_accepts_gives_the_split_it_described(senses, bank):
    held_back = senses(params=UNASKED_OFF)
    assert held_back["senses/senses"].is_empty()
    [(kind, subject, value, score, reason)] = held_back["senses/suggestions"].rows()
    assert (kind, subject) == ("split", "bank") and score > 0.9
    assert "(54%; " in reason and "(46%; " in reason

    accepted = senses(curation(f"{subject},{kind},{value}"), UNASKED_OFF)
    assert accepted["senses/suggestions"].is_empty()
    assert set(accepted["senses/senses"]["qualifier"]) == set(value.split(" | "))
    assert by_sentence(accepted) == by_sentence(senses())


def test_the_curator_may_choose_the_words(senses, bank):
    tables = senses(curation("banks,split,loan; soil"), UNASKED_OFF)
    assert accuracy(tables, bank, {"river": "soil", "money": "loan"}) == 1


def test_a_word_that_marks_no_mention_leaves_the_term_whole(senses):
    tables = senses(curation("bank,split,river | zebra"))
    assert tables["senses/senses"].is_empty()
    assert "line 2: `bank` stays one concept" in tables["senses/notes"]["note"][0]
    assert "`zebra`" in tables["senses/notes"]["note"][0]


def test_the_curator_can_keep_a_term_whole(senses):
    tables = senses(curation("bank,remove_split,"))
    assert tables["senses/senses"].is_empty() and tables["senses/suggestions"].is_empty()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["bank,split,river"], "line 2: `river` names one sense"),
        (["bank,split,river|loan", "banks,remove_split,"], "line 2 .* contradicts line 3"),
    ],
)
def test_faulty_decisions_are_refused(senses, lines, message):
    with pytest.raises(BuildError, match=message):
        senses(curation(*lines))


@pytest.mark.parametrize("classifier", ["linear", "rocchio"])
def test_examples_split_a_term_that_nothing_else_lists(build, bank, classifier):
    params = {"senses": {"classifier": classifier}}
    tables = build("senses", documents(bank), files={"senses.csv": EXAMPLES}, params=params)
    assert set(tables["senses/senses"]["qualifier"]) == {"shore", "finance"}
    assert tables["senses/senses"]["frequency"].sum() == len(bank)
    if classifier == "linear":
        assert accuracy(tables, bank, {"river": "shore", "money": "finance"}) >= 0.95


def test_a_sentence_given_as_an_example_keeps_its_sense(senses):
    odd = "Willows grow on the steep bank of the creek."
    tables = senses({"senses.csv": f"{EXAMPLES}bank,finance,{odd.lower()[:-1]}\n"})
    assert by_sentence(tables)[odd] == "finance"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("bank,shore,The banker went home.", "line 6: the example does not contain `bank`"),
        ("cell,power,Nothing here.", "line 6: the example does not contain `cell`"),
        ("bank,,The bank is shut.", "line 6: the sense is empty"),
    ],
)
def test_a_faulty_example_is_reported_by_line(senses, row, message):
    with pytest.raises(BuildError, match=f"senses.csv, {message}"):
        senses({"senses.csv": EXAMPLES + row})


def test_examples_that_cannot_split_are_explained(senses):
    rows = "term,sense,example\ncell,power,Solar cells age.\nbank,shore,A muddy bank.\n"
    tables = senses({"senses.csv": rows})
    assert tables["senses/senses"].is_empty()
    absent, alone = tables["senses/notes"]["note"]
    assert "line 2: `cell` is not a selected term" in absent
    assert "line 3: `bank` has examples of one sense only" in alone


def test_each_sense_is_a_concept_and_the_dominant_one_keeps_the_iri(workspace, bank):
    for number, text in enumerate(documents(bank)):
        workspace.write(f"data/corpus/{number}.txt", text)
    workspace.write("data/terms.csv", KNOWN)
    seeds = "slope,landform\nlevee,landform\nbar,landform\nloan,economy\ninflation,economy\n"
    workspace.write("data/categories.csv", f"term,category\n{seeds}")

    def build():
        with workspace.build() as kb:
            rows = kb.sql("SELECT label, iri FROM concepts WHERE label LIKE 'bank%'").rows()
        return {label: URIRef(iri) for label, iri in rows}

    workspace.curate("bank,remove_split")
    whole = build()["bank"]
    workspace.release("1.0")
    workspace.curate()
    workspace.write("data/senses.csv", EXAMPLES)
    iris = build()
    shore, finance = iris["bank (shore)"], iris["bank (finance)"]
    assert shore == whole != finance and "bank" not in iris

    def per_sense(query):
        with kbbuild.open(workspace.root) as kb:
            return kb.sql(f"{query} AND label LIKE 'bank (%' GROUP BY label ORDER BY label").rows()

    joined = "JOIN concepts USING (concept_id) WHERE"
    assert per_sense(f"SELECT count(*) FROM mentions {joined} true") == [(24,), (28,)]
    scores = per_sense(f"SELECT max(score) FROM concept_categories {joined} category = 'landform'")
    assert scores[0] < scores[1]

    graph = Graph().parse(workspace.root / "exports/kb.ttl")

    def texts(concept, predicate):
        return " ".join(map(str, graph.objects(concept, predicate)))

    def linked(concept):
        others = [*graph.objects(concept), *graph.subjects(object=concept)]
        return {str(label) for other in others for label in graph.objects(other, SKOS.prefLabel)}

    assert texts(finance, KB.qualifier) == "finance"
    assert (finance, SKOS.altLabel, Literal("bank", lang="en")) in graph
    assert "stream" in texts(shore, KB.contextWord) and "money" in texts(finance, KB.contextWord)
    assert "slope of land" in texts(shore, SKOS.definition)
    assert "financial institution" in texts(finance, SKOS.definition)
    for concept, sense in ((shore, "river"), (finance, "money")):
        examples = {str(text) for text in graph.objects(concept, SKOS.example)}
        assert examples and examples <= set(bank.filter(sense=sense)["sentence"])
    assert {"flood", "muddy bank"} <= linked(shore) - linked(finance)
    assert {"financial institution", "inflation", "savings bank"} <= linked(finance) - linked(shore)

    # Once released, a sense keeps its IRI and its name, though it be found again unasked.
    workspace.release("2.0")
    (workspace.root / "data/senses.csv").unlink()
    assert build() == iris


def test_an_idiom_is_less_compositional_than_a_literal_term(build, bank):
    lines = bank.filter(sense="money")
    text = lines.select(
        pl.concat_str("left", pl.lit(term), "right").alias(term)
        for term in ("cash loan", "sea dog")
    )
    files = {"terms.csv": "term\ncash loan\nsea dog\nloan\n"}
    tables = build("senses", [" ".join(column) for column in text], files=files)
    scores = tables["senses/compositionality"].join(tables["select/terms"], on="term_id")
    scores = dict(scores.select("label", "compositionality").rows())
    assert scores["sea dog"] < 0.2 < 0.7 < scores["cash loan"]
    assert "loan" not in scores
