import random

import networkx as nx
import pytest

from kbbuild.relations.hierarchy.graph import cycle_closing_links, redundant_links


def test_a_cycle_loses_its_last_link_and_names_the_path_against_it():
    assert cycle_closing_links([(1, 2), (3, 4), (2, 3), (3, 1)]) == {(3, 1): [1, 2, 3]}


def test_a_link_to_itself_is_a_cycle():
    assert cycle_closing_links([(1, 1)]) == {(1, 1): [1]}


@pytest.mark.parametrize("seed", range(20))
def test_random_graphs_end_as_networkx_would_have_them(seed):
    links = list(nx.gnm_random_graph(15, 40, seed=seed, directed=True).edges)
    random.Random(seed).shuffle(links)
    closing = cycle_closing_links(links)
    kept = [link for link in links if link not in closing]
    graph = nx.DiGraph(kept)
    assert nx.is_directed_acyclic_graph(graph)
    for subject, broader in closing:
        stronger = nx.DiGraph(set(links[: links.index((subject, broader))]) - set(closing))
        assert nx.has_path(stronger, broader, subject)
    assert set(kept) - set(redundant_links(kept)) == set(nx.transitive_reduction(graph).edges)
