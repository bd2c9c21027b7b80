"""Every way to rank, by name: the rankers, and each measure on its own.

A ranker is a function from `Evidence` to `Ranking`.
"""

import re

from kbbuild.errors import choose_from
from kbbuild.terms.measures.registry import MEASURES

# The module and function of each ranker, imported only when it is asked for.
RANKERS = {
    "default": "ranker.default:default",
    "linear": "ranking.combination:linear",
    "voting": "ranking.combination:voting",
    "supervised": "ranking.supervised:supervised",
    "fault_tolerant": "ranking.bootstrapping:fault_tolerant",
    "positive_unlabelled": "ranking.bootstrapping:positive_unlabelled",
    "per_occurrence": "ranking.occurrences:per_occurrence",
}

METHODS = (*RANKERS, *MEASURES)

_SYNONYMS = {
    "frequency": "tf",
    "combined": "linear",
    "ftl": "fault_tolerant",
    "pu": "positive_unlabelled",
    "positiveunlabeled": "positive_unlabelled",
    "termex": "term_extractor",
    "pmi": "mi",
    "z": "z_score",
    "ztest": "z_score",
    "t": "t_score",
    "ttest": "t_score",
    "chi2": "chi_square",
}


def standard_name(name: str, choices: tuple[str, ...] = METHODS) -> str:
    """Give a method's name as registered. Case, spaces, hyphens and underscores do not matter."""
    known = {_bare(choice): choice for choice in choices}
    known |= {synonym: choice for synonym, choice in _SYNONYMS.items() if choice in choices}
    if _bare(name) not in known:
        kind = "method" if choices == METHODS else "measure"
        raise ValueError(f"There is no {kind} `{name}`. {choose_from(name, choices)}")
    return known[_bare(name)]


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
