"""Every measure by name. A new one is a function of that name, and an entry here.

A measure takes keyword arguments and gives one number a candidate: higher is better, and NaN means
that it has no value. An argument with no default is another measure or an attribute of `Evidence`
or `Outside`, fetched by its name. One with a default is a constant, which `terms.constants` sets.
"""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any

# The module of each measure, which is imported only when the measure is asked for.
MEASURES = {
    "tf": "occurrence",
    "tf_idf": "occurrence",
    "domain_consensus": "occurrence",
    "c_value": "nesting",
    "c_value_original": "nesting",
    "c_value_offset": "nesting",
    "basic": "nesting",
    "combo_basic": "nesting",
    "z_score": "association",
    "t_score": "association",
    "chi_square": "association",
    "log_likelihood": "association",
    "mi": "association",
    "mi2": "association",
    "mi3": "association",
    "dice": "association",
    "ochiai": "association",
    "kulczynski": "association",
    "lexical_cohesion": "association",
    "term_cohesion": "association",
    "nc_value": "context",
    "domain_coherence": "context",
    "post_rank_dc": "context",
    "i_swb": "topics",
    "tf_ridf": "contrast",
    "domain_pertinence": "contrast",
    "domain_relevance": "contrast",
    "weirdness": "contrast",
    "relevance": "contrast",
    "keyness": "contrast",
    "domain_specificity": "contrast",
    "glossex": "contrast",
    "term_extractor": "contrast",
    "retrieval_filter": "retrieval",
    "syn_term": "thesaurus",
    "completeness": "thesaurus",
    "link_probability": "wikipedia.links",
    "key_concept_relatedness": "wikipedia.links",
    "random_walk": "wikipedia.links",
    "category_paths": "wikipedia.categories",
    "category_path_length": "wikipedia.categories",
    "category_mean_path_length": "wikipedia.categories",
}


def measure_function(name: str) -> Callable[..., Any]:
    """Give the function that computes a measure."""
    return getattr(import_module(f"kbbuild.terms.measures.{MEASURES[name]}"), name)


def constants_of(name: str) -> dict[str, float]:
    """Give a measure's constants and their usual values."""
    return measure_function(name).__kwdefaults__ or {}


def inputs_of(name: str) -> list[str]:
    """Give the names of what a measure is computed from."""
    parameters = inspect.signature(measure_function(name)).parameters
    return [key for key in parameters if key not in constants_of(name)]
