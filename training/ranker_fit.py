"""Fit the ranker's network, with torch."""

import numpy as np
import torch
from torch import nn

from kbbuild.terms.ranker.network import Network

MEMBERS = 4  # networks trained apart, then laid side by side as one
UNITS = 48
EPOCHS = 14
BATCH = 256


def fit(inputs: np.ndarray, term: np.ndarray, foreign: np.ndarray, names: list[str]) -> Network:
    """`foreign` marks rows labelled by another convention.

    They get a linear correction of their own, which is dropped afterwards. GENIA lists no
    adjectives and nearly every noun phrase, and so would otherwise spoil the calibration.
    """
    is_vector = np.array(["vector_" in name for name in names])
    centre = inputs.mean(axis=0)
    # A floor on the spread keeps a rare flag from becoming a huge input.
    scale = np.where(is_vector, 3, 1 / np.maximum(inputs.std(axis=0), 0.2)).astype(np.float32)
    scale[[name.endswith(("central", "near")) for name in names]] *= 1.5
    kept = torch.tensor(np.where(is_vector, 0.7, 0.85), dtype=torch.float32)
    x, y = torch.tensor((inputs - centre) * scale), torch.tensor(term, dtype=torch.float32)
    members = [_member(x, y, torch.tensor(foreign), kept, seed) for seed in range(MEMBERS)]
    hidden, hidden_bias, output, output_bias = map(np.concatenate, zip(*members, strict=True))
    hidden = hidden.T * scale[:, None]
    return Network(
        names=np.array(names),
        low=inputs.min(axis=0),
        high=inputs.max(axis=0),
        hidden=hidden,
        hidden_bias=hidden_bias - centre @ hidden,
        output=output.ravel() / MEMBERS,
        output_bias=output_bias.mean(),
    )


def _member(
    x: torch.Tensor, y: torch.Tensor, foreign: torch.Tensor, kept: torch.Tensor, seed: int
) -> list[np.ndarray]:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    width = x.shape[1]
    network = nn.Sequential(
        nn.Linear(width, UNITS), nn.ReLU(), nn.Dropout(0.2), nn.Linear(UNITS, 1)
    )
    correction = nn.Linear(width, 1)
    optimiser = torch.optim.AdamW(
        [*network.parameters(), *correction.parameters()], weight_decay=0.3, fused=True
    )
    steps = EPOCHS * -(-len(y) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    # Drawing dropout masks afresh for each batch would take most of the time.
    masks = (torch.rand(16 * BATCH, width) < kept) / kept
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(y)).split(BATCH):
            batch = x[rows] * masks[torch.randint(len(masks), (len(rows),))]
            log_odds = network(batch)[:, 0] + foreign[rows] * correction(batch)[:, 0]
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(log_odds, y[rows]).backward()
            optimiser.step()
            schedule.step()
    return [weights.detach().numpy() for weights in network.parameters()]
