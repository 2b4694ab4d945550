"""The Sinkhorn divergence beside POT and GeomLoss, in float64.

The truth is POT's, converged to 1e-12. Each peer is then timed at the loosest of
its settings that comes within 1e-6 of that, and we at our defaults.
"""

import warnings
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import ot
import torch
from geomloss import SamplesLoss
from harness import Array, Ours, airfoils, started

METRICS = {"squared": "sqeuclidean", "l2": "euclidean", "l1": "cityblock"}
rng = np.random.default_rng(0)


def pot(x: Array, y: Array, cost: str, epsilon: float, tolerance: float) -> float:
    """From the dual potentials, since POT's own divergence leaves the entropy out."""

    def transport(p: Array, q: Array) -> float:
        a, b = ot.unif(len(p)), ot.unif(len(q))
        costs = ot.dist(p, q, metric=METRICS[cost])
        _, log = ot.sinkhorn(a, b, costs, epsilon, stopThr=tolerance, numItermax=5000, log=True)
        return float(epsilon * (a @ np.log(log["u"] / a) + b @ np.log(log["v"] / b)))

    return transport(x, y) - transport(x, x) / 2 - transport(y, y) / 2


def geomloss(x: Array, y: Array, cost: str, epsilon: float, scaling: float) -> float:
    """Its squared cost is halved. It has no tolerance, only the rate at which it lowers epsilon."""
    p, blur, factor = (2, (epsilon / 2) ** 0.5, 2) if cost == "squared" else (1, epsilon, 1)
    costs = partial(torch.cdist, p=1) if cost == "l1" else None
    loss = SamplesLoss(p=p, blur=blur, scaling=scaling, cost=costs, backend="tensorized")
    return factor * float(loss(torch.from_numpy(x), torch.from_numpy(y)))


def loosest(peer: Callable[[float], float], settings: Iterable[float], truth: float) -> tuple[float, float]:
    """The first setting that is accurate enough, or else the last, and its relative error."""
    for setting in settings:
        if (error := abs(peer(setting) / truth - 1)) <= 1e-6:
            break
    return setting, error


def compare(ours: Ours, name: str, x: Array, y: Array, cost: str, epsilon: float) -> None:
    first, second = partial(pot, x, y, cost, epsilon), partial(geomloss, x, y, cost, epsilon)
    truth = first(1e-12)
    result = ours.prepare("divergence", x, y, sinkhorn={"cost": cost, "regularization": epsilon})
    tolerance, first_error = loosest(first, 10.0 ** -np.arange(2, 10), truth)
    scaling, second_error = loosest(second, (0.5, 0.9), truth)
    times = ours.race(partial(first, tolerance), partial(second, scaling))
    errors = abs(result["value"] / truth - 1), first_error, second_error
    columns = "".join(f"{1e3 * t:9.1f} ({e:5.0e})" for t, e in zip(times, errors, strict=True))
    print(f"{f'{name} {x.shape}, {cost}, {epsilon}':38}{columns}  {min(times[1:]) / times[0]:.1f}", flush=True)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Sinkhorn did not converge")
    with started(__doc__, data=True) as side:
        shapes, squares = airfoils(side), rng.random((2, 400, 2))
        print(f"{'milliseconds (relative error)':38}{'ours':>17}{'POT':>17}{'GeomLoss':>17}  times as fast")
        for metric, regularization in (("l1", 5), ("l2", 0.5), ("l2", 0.05), ("squared", 1), ("squared", 0.05)):
            compare(side, "airfoils", shapes[:600], shapes[600:1200], metric, regularization)
        for metric, regularization in (("squared", 0.1), ("squared", 0.003), ("l1", 0.1)):
            compare(side, "squares", squares[0], squares[1] ** 1.5, metric, regularization)
