"""The Sinkhorn divergence between two sets of designs, and the dependency measure built on it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ._calls import finished_job, pack, record
from ._data import Data, Source, as_data
from ._library import Array, floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = ["Divergence", "dependency", "divergence"]


@dataclass(frozen=True, eq=False)
class Divergence:
    """A divergence and how well its plans converged. With gradient=True, dx and dy are its derivatives."""

    value: float
    converged: bool
    misplaced: float  # the largest share of the mass that a plan misplaces
    iterations: int
    dx: Array | None = field(default=None, repr=False)
    dy: Array | None = field(default=None, repr=False)


def divergence(
    x: Data | Source,
    y: Data | Source,
    x_weights: ArrayLike | None = None,
    y_weights: ArrayLike | None = None,
    **options: Any,
) -> Divergence:
    """How far apart two sets are. Options: cost, regularization, tolerance, iterations, threads, gradient."""
    weights = [part for w in (x_weights, y_weights) for part in ((None, 0) if w is None else (floats(w, "weights"),))]
    return _run("sinkhorn_divergence", as_data(x), as_data(y), *weights, pack(options))


def dependency(x: Data | Source, codes: Data | Source, **options: Any) -> Divergence:
    """How much each design depends on its row of codes. Options: those of `divergence`, and seed."""
    return _run("sinkhorn_dependency", as_data(x), as_data(codes), pack(options))


def _run(function: str, x: Data, y: Data, *arguments: object) -> Divergence:
    with finished_job(function, x._handle, y._handle, *arguments, progress=False) as job:
        found = record("job_record", job)
    shapes = {"dx": x._shape, "dy": y._shape}
    gradients = {name: np.array(found[name], np.float64).reshape(shapes[name]) for name in shapes if name in found}
    return Divergence(**found | gradients)
