"""The Sinkhorn divergence in POT and GeomLoss, in float64."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import ot
import torch
from geomloss import SamplesLoss

from ..inputs import Array

METRICS = {"squared": "sqeuclidean", "l2": "euclidean", "l1": "cityblock"}
CONVERGED = 1e-12  # the tolerance at which POT's value is the truth


def pot(x: Array, y: Array, cost: str, epsilon: float, tolerance: float = CONVERGED) -> float:
    """From the dual potentials, since POT's own divergence leaves the entropy out."""

    def transport(p: Array, q: Array) -> float:
        a, b = ot.unif(len(p)), ot.unif(len(q))
        costs = ot.dist(p, q, metric=METRICS[cost])
        _, log = ot.sinkhorn(a, b, costs, epsilon, stopThr=tolerance, numItermax=5000, log=True, warn=False)
        return float(epsilon * (a @ np.log(log["u"] / a) + b @ np.log(log["v"] / b)))

    return transport(x, y) - transport(x, x) / 2 - transport(y, y) / 2


def geomloss(x: Array, y: Array, cost: str, epsilon: float, scaling: float) -> float:
    """Its squared cost is halved. It has no tolerance, only the rate at which it lowers epsilon."""
    p, blur, factor = (2, (epsilon / 2) ** 0.5, 2) if cost == "squared" else (1, epsilon, 1)
    costs = partial(torch.cdist, p=1) if cost == "l1" else None
    loss = SamplesLoss(p=p, blur=blur, scaling=scaling, cost=costs, backend="tensorized")
    return factor * float(loss(torch.from_numpy(x), torch.from_numpy(y)))


def loosest(peer: Callable[[float], float], settings: Iterable[float], truth: float) -> tuple[float, float]:
    """The first setting that comes within 1e-6 of the truth, or else the last, and its relative error."""
    for setting in settings:
        if (error := abs(peer(setting) / truth - 1)) <= 1e-6:
            break
    return setting, error
