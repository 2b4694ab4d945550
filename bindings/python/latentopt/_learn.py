"""Learning from data: models, intrinsic dimension, and the frontier of past runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._calls import finished_job, pack
from ._data import Data, Source, as_data, run_ids
from ._library import Handle, floats, integers
from ._model import Model

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def train(
    data: Data | Source,
    kind: str | None = None,
    *,
    conditions: Source | None = None,
    runs: ArrayLike | None = None,
    columns: Sequence[str] | None = None,
    condition_names: Sequence[str] | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Model:
    """Learn a model from a `Data`, or from what makes one. The kind is "airfoil" unless another is named.

    Options: latent_dim, steps, seed, threads, bounds, and the rest of `options()["train"]`.
    """
    data = as_data(data, conditions=conditions, runs=runs, columns=columns, condition_names=condition_names)
    with finished_job("train", data._handle, {"kind": kind, **options}, progress) as job:
        return Model(Handle("model", "job_model", job))


def frontier(
    values: ArrayLike, runs: ArrayLike, *, constraints: ArrayLike | None = None, **options: Any
) -> NDArray[np.int64]:
    """The indices of the best share of each run's rows, leaving out failed and infeasible ones.

    Each row has a value, the id of its run, and perhaps constraints that hold at <= 0. Options: epsilon, maximize.
    """
    ids = run_ids(runs)
    limits = np.empty((len(ids), 0)) if constraints is None else floats(constraints, "constraints")
    if limits.shape[:1] != ids.shape:
        raise ValueError(f"constraints has shape {limits.shape}, and there are {len(ids)} rows")
    rows = np.empty(len(ids), np.int64)
    (count,) = integers("frontier", floats(values, "values", ids.shape), ids, limits, pack(options), rows)
    return rows[:count]
