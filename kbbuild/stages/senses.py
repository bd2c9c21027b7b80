"""Split ambiguous terms into senses, and measure compositionality."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from kbbuild.corpus.columns import Corpus, Tag
from kbbuild.curation.actions import sense_names
from kbbuild.curation.subjects import TermFinder, settled
from kbbuild.encoder import load_encoder
from kbbuild.parallel import parallel_map
from kbbuild.relations.hierarchy.lexicon import look_up
from kbbuild.senses.compositionality import compositionality
from kbbuild.senses.doubts import with_doubts
from kbbuild.senses.examples import COLUMNS, as_lines, check_cells, with_examples
from kbbuild.senses.settings import SenseSettings
from kbbuild.senses.splitting import Split, Splitter
from kbbuild.senses.surroundings import Surroundings
from kbbuild.senses.tables import sense_tables
from kbbuild.stages.context import SUGGESTIONS, StageRun
from kbbuild.terms.lookup import TermLookup
from kbbuild.terms.ranker.lexicon import load_lexicon


def run(stage: StageRun) -> None:
    settings = stage.settings(SenseSettings)
    encoder = load_encoder(stage.encoder) if stage.encoder else None
    candidates, mentions = stage.read("select/terms"), stage.read("select/term_mentions")
    terms = candidates.filter("selected", pl.col("entity_id").is_null())
    common = terms.filter(~pl.col("is_name"))
    corpus, examples = _examples(stage, candidates)
    surroundings = Surroundings(corpus, load_lexicon(stage.language).look_up)

    def split() -> None:
        nouns = common.filter(pl.col("head_tag").is_in([Tag.NOUN, Tag.PROPN]))
        splitter = Splitter(surroundings, mentions, nouns, settings, encoder)
        splits = dict(_as_told(stage, splitter, candidates, examples))
        splits |= _as_found(stage, splitter, terms.filter(~pl.col("term_id").is_in([*splits])))
        made = [split for split in splits.values() if split]
        for name, table in sense_tables(made).items():
            stage.write(name, table)
        stage.metric("split_terms", len(made))

    def measure() -> None:
        scores = compositionality(common, mentions, surroundings, settings.compositionality)
        stage.write("compositionality", scores)

    parallel_map(lambda job: job(), [split, measure])


def _examples(stage: StageRun, terms: pl.DataFrame) -> tuple[Corpus, pl.DataFrame]:
    """Give the corpus with the examples at its end, and their rows with term_id, start and end."""
    examples = stage.user_table("senses", COLUMNS)
    check_cells(examples)
    if examples.is_empty():
        return stage.corpus(), examples.with_columns(term_id=0)
    # A term that the corpus lacks gets a number too, so that its examples are still checked.
    forms = stage.read("select/term_forms")
    named = TermLookup(terms, forms, stage.language).find_all(examples["term"])
    spare = pl.col("term").str.to_lowercase().rank("dense") + len(terms)
    examples = examples.with_columns(term_id=pl.coalesce(named, spare).cast(pl.UInt32))
    typed = TermLookup(examples.select("term_id", label="term"), forms, stage.language)
    return with_examples(stage.corpus(), as_lines(examples, typed.find_all))


def _as_told(
    stage: StageRun, splitter: Splitter, terms: pl.DataFrame, examples: pl.DataFrame
) -> Iterator[tuple[int, Split | None]]:
    """Follow data/senses.csv, and then the curator. None keeps a term whole."""
    splittable = set(terms.filter("selected", pl.col("entity_id").is_null())["term_id"])
    unused = "`{term}` is not a selected term of this corpus, or is a name"
    for (term_id,), rows in examples.partition_by("term_id", as_dict=True).items():
        place, term = rows["place"][0], rows["term"][0]
        if term_id not in splittable:
            stage.note(f"{place}: {unused.format(term=term)}, so its examples have no effect.")
        elif rows["sense"].n_unique() == 1:
            stage.note(f"{place}: `{term}` has examples of one sense only, and stays one concept.")
            yield term_id, None
        else:
            yield term_id, splitter.by_examples(term_id, rows)

    decisions = stage.curation()
    on_splits = pl.col("action").is_in(["split", "remove_split"])
    if decisions.filter(on_splits).is_empty():
        return
    finder = TermFinder(terms, stage.read("select/term_forms"), stage.released(), stage.language)
    for row in settled(decisions, finder, {}).filter(on_splits).iter_rows(named=True):
        place, term = row["place"], row["subject"]
        found = finder.find_whole(term)
        if found is None or found not in splittable:
            continue
        if found in examples["term_id"]:
            stage.note(f"{place}: has no effect, because data/senses.csv has examples of `{term}`.")
            continue
        cues = sense_names(row["value"])
        made = splitter.by_cues(found, cues) if row["action"] == "split" else None
        if isinstance(made, str):
            stage.note(
                f"{place}: `{term}` stays one concept, because no sentence has it with `{made}` "
                "alone of the words given. Choose another, or give examples in data/senses.csv."
            )
        yield found, made if isinstance(made, Split) else None


def _as_found(stage: StageRun, splitter: Splitter, terms: pl.DataFrame) -> dict[int, Split]:
    """Split where the evidence is strong, or fair and the split released. Suggest the rest."""
    settings = stage.settings(SenseSettings)
    released = _released_senses(stage, terms)
    findings = {finding.term_id: finding for finding in splitter.findings([*released])}
    found = pl.DataFrame(
        [(each.term_id, each.confidence, each.smallest) for each in findings.values()],
        {"term_id": pl.UInt32, "confidence": pl.Float64, "smallest": pl.UInt32},
        orient="row",
    ).join(terms, on="term_id")
    found = with_doubts(found.with_columns(n_listed=_n_listed(found["label"], stage.language)))
    splits, suggestions = {}, []
    for row in found.sort("confidence", "term_id", descending=True).iter_rows(named=True):
        term_id, confidence = row["term_id"], row["confidence"]
        strong = row["may_split"] and confidence >= settings.split_confidence
        if settings.split_confidence < 1 and (strong or term_id in released):
            splits[term_id] = splitter.as_found(findings[term_id], released.get(term_id, {}))
        elif confidence >= settings.suggest_confidence:
            value, reason = splitter.suggestion(findings[term_id])
            suggestions.append(("split", row["label"], value, round(confidence, 3), reason))
    stage.suggest(pl.DataFrame(suggestions, SUGGESTIONS, orient="row"))
    return splits


def _released_senses(stage: StageRun, terms: pl.DataFrame) -> dict[int, dict[str, list[str]]]:
    """Give the context words of each qualifier of each term that the last release split."""
    ids = dict(terms.select("key", "term_id").iter_rows())
    released: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for entry in stage.released():
        if entry.qualifier and not entry.deprecated and entry.keys[0] in ids:
            released[ids[entry.keys[0]]][entry.qualifier] = entry.traits
    return released


def _n_listed(labels: pl.Series, language: str) -> pl.Series:
    """Count each label's senses in the dictionary, which is of English."""
    counts = pl.zeros(len(labels), pl.UInt32, eager=True)
    if language != "en" or labels.is_empty():
        return counts
    words = pl.DataFrame({"word": labels.str.to_lowercase(), "rank": 0})
    listed = look_up(words.with_row_index("concept_id")).group_by("concept_id").len()
    return counts.scatter(listed["concept_id"], listed["len"])
