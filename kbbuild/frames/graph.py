"""A frame as a NetworkX graph, and as GraphML."""

import re

import networkx as nx

from kbbuild.frames.model import CENTRAL_ROLES, Frame

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def frame_graph(frame: Frame) -> "nx.MultiDiGraph[int]":
    """Give a graph whose nodes are concept ids, with `label`, `role` and `category`.

    An edge of `kind` "relation" is a typed link. One of kind "role" runs from the process, or from
    each entity, to an element, and has the element's `score`. Its `label` names either.
    """
    graph: nx.MultiDiGraph[int] = nx.MultiDiGraph(
        key=frame.key, kind=frame.kind, label=_text(frame.label)
    )
    centres = frame.in_role(*CENTRAL_ROLES)
    for element in frame.elements:
        node = element.concept_id
        if node in graph:
            graph.nodes[node]["role"] += f" {element.role}"
        else:
            graph.add_node(
                node,
                label=_text(element.label),
                role=element.role,
                category=_text(element.category),
            )
        if element.role not in CENTRAL_ROLES:
            for centre in centres:
                graph.add_edge(
                    centre.concept_id, node, kind="role", label=element.role, score=element.score
                )
    for subject, relation, other in frame.links:
        graph.add_edge(subject, other, kind="relation", label=relation)
    return graph


def frame_graphml(frame: Frame) -> str:
    """Write a frame's graph for Gephi, yEd or Cytoscape."""
    graph = frame_graph(frame)
    # GraphML wants edge ids that are unique in the file; NetworkX's keys restart for each pair.
    for number, (*_, attributes) in enumerate(graph.edges(data=True)):
        attributes["id"] = f"e{number}"
    lines = nx.generate_graphml(graph, named_key_ids=False, edge_id_from_attribute="id")
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
