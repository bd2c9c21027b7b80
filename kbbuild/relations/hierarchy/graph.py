"""Make broader links acyclic and free of redundancy. Edges point to the broader concept."""

from collections.abc import Iterator, Sequence

import networkx as nx

Link = tuple[int, int]


def cycle_closing_links(links: Sequence[Link]) -> dict[Link, list[int]]:
    """Take links strongest first, and give those that would close a cycle of stronger ones.

    Each comes with the path, from its object up to its subject, that it contradicts. Only links
    inside a strongly connected component can lie on a cycle, so only those are tried one by one.
    """
    components = nx.strongly_connected_components(nx.DiGraph(list(links)))
    component = {node: number for number, nodes in enumerate(components) for node in nodes}
    kept: nx.DiGraph[int] = nx.DiGraph()
    closing = {}
    for subject, broader in links:
        if component[subject] != component[broader]:
            continue
        kept.add_nodes_from((subject, broader))
        try:
            closing[subject, broader] = nx.shortest_path(kept, broader, subject)
        except nx.NetworkXNoPath:
            kept.add_edge(subject, broader)
    return closing


def redundant_links(links: Sequence[Link]) -> Iterator[Link]:
    """Give the links of an acyclic graph that a longer path implies.

    This is the complement of `networkx.transitive_reduction`, which searches from every node. Few
    concepts have two broader ones, and no other can have a redundant link.
    """
    graph = nx.DiGraph(list(links))
    for subject, parents in graph.adjacency():
        if len(parents) > 1:
            implied = set().union(*(nx.descendants(graph, parent) for parent in parents))
            yield from ((subject, parent) for parent in parents if parent in implied)
