"""How sense vectors lie to one another.

Source:
    Maldonado (2015), section 5.2.
"""

import numpy as np

from kbbuild.spaces.weighting import unit_rows


def parallelism(direct: np.ndarray, indirect: np.ndarray) -> float:
    """Give the mean cosine between each sense's direct vector and its indirect one."""
    return float((unit_rows(direct) * unit_rows(indirect)).sum(axis=1).mean())


def angular_spread(senses: np.ndarray) -> float:
    """Give the mean cosine between the vectors of different senses. Lower is more spread."""
    unit = unit_rows(senses)
    return float((unit @ unit.T)[np.triu_indices(len(unit), k=1)].mean())
