"""Feed one of our parsers mutated input. Anything but a result or a worded error is a fault.

python tests/fuzz/fuzzer.py TARGET [ROUNDS] [SEED]
"""

import contextlib
import random
import re
import sys
import tempfile
from pathlib import Path

from kbbuild.errors import BuildError

ODD = ["\0", "\ufeff", "\u2028", "é", "\U0001d400", "\r", "\t", "9" * 30, "-1", "1e999", "nan", "²"]


def mutated(chance, seeds, extra):
    """Drop, add, swap and repeat tokens. Repeats find deep nesting and runaway matching."""
    split = re.compile(r"<urn:\w+>|\w+|\W").findall
    tokens, pool = split(chance.choice(seeds)), split("".join(seeds)) + extra
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(tokens))
        end = start + chance.choice([0, 1, 1, 2, 5])
        repeated = tokens[start:end] * chance.choice([2, 2, 3, 30, 3000])
        tokens[start:end] = chance.choice(
            [[], chance.choices(pool, k=2), [chance.choice(pool)], repeated]
        )
    return "".join(tokens[:20_000])


def tag_patterns(_):
    from kbbuild.terms.candidates.patterns import compile_patterns

    seeds = ['(ADJ | NOUN)* NOUN ("of" NOUN)?', "<JJ>*<NN.*>+", "ADJ{1,3} (NOUN|PROPN)+ NUM?"]
    return seeds, compile_patterns


def knowledge_patterns(_):
    from kbbuild.relations.patterns.reading import read_patterns

    seeds = [
        "causes .9 X(not @person|@source) [cause|trigger] Y(likely @event)",
        "@tool = dredger | pump\n  @tool @person\nuses .8 X <use> ,? by Y(is @tool) # note",
        "language en\nalso B <V> by A\ndefines .85 ^ X @break Y(has @indefinite)",
    ]
    return seeds, lambda text: read_patterns("en", {"mine.txt": text})


def tables(folder):
    from kbbuild.inputs.curation import read_decisions

    seeds = [
        'subject,action,value,note\n"a, b",merge,"c ""d""",\nbay,place,"45,5; -65,1",x\n',
        "sep=;\nDecisions\n\n Subject ;ACTION;Value;Language\nNA;prefer;'=1;fr\nkbbuild;format;1",
        "subject\taction\tvalue\nsand\tmatch\turn:sand\n",
    ]

    def read(text):
        (folder / "curation.csv").write_bytes(text.encode())
        read_decisions(folder / "curation.csv")

    return seeds, read


def parameters(folder):
    from kbbuild.inputs.params_file import read_params

    seeds = [
        "language: en\nterms:\n  min_frequency: 2\n  weights: {tf: 1.5}\n  stop_words: [a, 'b']\n",
        "entities: &e\n  types: [bay]\nexport:\n  title: 2024-01-01\n  quotes: !!bool 1\nspace: *e",
    ]

    def read(text):
        (folder / "params.yaml").write_bytes(text.encode())
        read_params(folder / "params.yaml")

    return seeds, read


def query_guard(_):
    import pyoxigraph as ox

    from kbbuild.api.sparql import run_query

    # No address here can be called, so a SERVICE that slipped through fails, as a fault.
    seeds = [
        "SELECT * { ?s ?p ?o . SERVICE <urn:x> { ?s ?p ?o } }",
        "SELECT ?service { ?service ?p 'service' OPTIONAL { ?a ?b ?c } } # SERVICE <urn:x> {}",
        "ASK{?s ?p 'service'service<urn:x>{}} # service",
        'SELECT ?service { ?service ?p """a""" ; ?q 1.SER\\u0056ICE <urn:x> {} FILTER (1 < (2)) }',
    ]
    store = ox.Store()
    store.add(ox.Quad(*[ox.NamedNode("urn:a")] * 2, ox.Literal("service")))

    def ask(text):
        answer = run_query(store, text, "urn:kb/")
        return bool(answer) if isinstance(answer, ox.QueryBoolean) else list(answer)

    return seeds, ask


TARGETS = {
    f.__name__: f for f in (tag_patterns, knowledge_patterns, tables, parameters, query_guard)
}


def fuzz(target, rounds=1000, seed=0):
    chance, n_accepted = random.Random(int(seed)), 0
    with tempfile.TemporaryDirectory() as folder:
        seeds, parse = TARGETS[target](Path(folder))
        for _ in range(int(rounds)):
            text = mutated(chance, seeds, ODD)
            print(ascii(text[:300]), len(text), flush=True)  # the last line is the faulty input
            with contextlib.suppress(BuildError):
                parse(text)
                n_accepted += 1
    assert 0 < n_accepted < int(rounds), "the inputs test only one side of the parser"


if __name__ == "__main__":
    fuzz(*sys.argv[1:])
