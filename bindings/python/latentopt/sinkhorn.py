"""The Sinkhorn divergence between two sets of designs, and the dependency measure built on it."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

from ._calls import array_field, field, finished_job, pack
from ._data import Data, Source, as_data
from ._library import Array, Handle, floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = ["Divergence", "dependency", "divergence"]


@dataclasses.dataclass(frozen=True, eq=False)
class Divergence:
    """A divergence and how well its plans converged. With gradient=True, dx and dy are its derivatives."""

    value: float
    converged: bool
    misplaced: float  # the largest share of the mass that a plan misplaces
    iterations: int
    dx: Array | None = dataclasses.field(default=None, repr=False)
    dy: Array | None = dataclasses.field(default=None, repr=False)


def divergence(
    x: Data | Source,
    y: Data | Source,
    x_weights: ArrayLike | None = None,
    y_weights: ArrayLike | None = None,
    *,
    gradient: bool = False,
    **options: Any,
) -> Divergence:
    """How far apart two sets are. Options: cost, regularization, tolerance, iterations, threads."""
    x, y = as_data(x), as_data(y)
    weights = [part for w in (x_weights, y_weights) for part in ((None, 0) if w is None else (floats(w, "weights"),))]
    wanted = {"dx": x, "dy": y} if gradient else {}
    return _run("sinkhorn_divergence", [x._handle, y._handle, *weights], wanted, options)


def dependency(x: Data | Source, codes: Data | Source, *, gradient: bool = False, **options: Any) -> Divergence:
    """How much each design depends on its row of codes. Options: those of `divergence`, and seed."""
    x = as_data(x)
    return _run("sinkhorn_dependency", [x._handle, as_data(codes)._handle], {"dx": x} if gradient else {}, options)


def _run(function: str, arguments: list[object], gradients: dict[str, Data], options: dict[str, Any]) -> Divergence:
    with finished_job(function, *arguments, pack({"gradient": bool(gradients), **options}), progress=False) as job:
        found = Handle("record", "job_record", job)
    numbers = {name: field(found, name) for name in ("value", "converged", "misplaced", "iterations")}
    numbers.update({name: array_field(found, name, data._shape) for name, data in gradients.items()})
    return Divergence(**numbers)
