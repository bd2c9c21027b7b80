"""Score a ranking from a sample of its candidates."""

import numpy as np


def estimates(log_odds: np.ndarray, term: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Estimate F1@N, AP, log loss and expected over true terms, for the whole list of candidates.

    Each labelled candidate stands for 1 / chance candidates. Terms that are no candidates are
    unknown here, so these figures run higher than those against a gold list.
    """
    order = np.argsort(-log_odds, kind="stable")
    order = order[np.isfinite(chance[order])]
    log_odds, term, weight = log_odds[order], term[order], 1 / chance[order]
    depth, found = np.cumsum(weight), np.cumsum(weight * term)
    total = found[-1]
    return np.array(
        [
            np.interp(total, depth, found) / total,
            (weight * term * found / depth).sum() / total,
            np.logaddexp(0, np.where(term, -log_odds, log_odds)).mean(),
            (weight / (1 + np.exp(-log_odds))).sum() / total,
        ]
    )
