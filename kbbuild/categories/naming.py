"""Name discovered groups."""

import numpy as np

from kbbuild.categories.category import Category
from kbbuild.categories.discovery import discover_groups
from kbbuild.categories.subjects import Subjects


def discovered_categories(subjects: Subjects, limit: int, taken: set[str]) -> list[Category]:
    views, profiles = subjects.views, subjects.profiles
    groups = discover_groups(views, profiles.heads >= 0, subjects.listed_with, limit)
    head = profiles.head[: subjects.n_concepts]
    categories = []
    for group in np.unique(groups.group[groups.founder]):
        founders = np.flatnonzero(groups.founder & (groups.group == group))
        words = views.head_words.gather(
            founders[np.argsort(-views.head_weight[founders], kind="stable")]
        )
        rows = np.flatnonzero(groups.group[head] == group)
        if len(words) > 1:
            name = ", ".join(words[:3])
            score = groups.affinity[head[rows]]
            categories.append(
                Category(
                    name,
                    f"discovered:{words[0]}",
                    "discovered",
                    None,
                    subjects.concept_id[rows],
                    score,
                    score > 0,
                )
            )
    return categories
