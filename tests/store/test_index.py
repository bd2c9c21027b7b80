from kbbuild.store.index import index_path, load_store


def n_triples(rdf):
    return len(load_store(rdf, index_path(rdf)))


def test_a_build_leaves_an_index_that_is_used_mended_and_cleaned_up(workspace):
    rdf, folder = workspace.root / "exports/kb.nt", workspace.root / "build/cache/sparql"
    workspace.write("data/corpus/a.txt", "The rotor turns.")
    workspace.build().close()
    (index,) = folder.iterdir()
    made, expected = index.stat().st_mtime_ns, len(rdf.read_bytes().splitlines())
    assert (index, n_triples(rdf), index.stat().st_mtime_ns) == (index_path(rdf), expected, made)

    largest = max(index.glob("*.sst"), key=lambda path: path.stat().st_size)
    largest.write_bytes(bytes(100) + largest.read_bytes()[100:])
    assert len(list(load_store(rdf, index))) == expected

    for n_lines in (1, 2, 3):
        rdf.write_text("".join(f"<urn:s> <urn:p> <urn:{n}> .\n" for n in range(n_lines)))
        assert n_triples(rdf) == n_lines
    assert len(list(folder.iterdir())) == 2
