"""Learning from data: models, intrinsic dimension, and the frontier of past runs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ._calls import finished_job, pack, record, warn
from ._data import Data, Source, as_data, paths, run_ids
from ._library import Handle, Path, floats, integers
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
    with finished_job("train", data._handle, pack({"kind": kind, **options}), progress=progress) as job:
        model = Model(Handle("model", "job_model", job))
    warn(model.info.get("warnings"))
    return model


@dataclass(frozen=True)
class Dimension:
    """An estimate of intrinsic dimension, and what it rests on."""

    dimension: float
    method: str
    k: int
    rows: int  # distinct ones
    repeats: int  # rows dropped as repeats of others
    reliable: bool
    warnings: list[str]  # reasons not to trust it
    study: list[dict[str, float]] = field(repr=False)  # estimates at other sample sizes and k, if asked for


def estimate_dimension(
    data: Data | Source, method: str | None = None, *, progress: bool | None = None, **options: Any
) -> Dimension:
    """How many variables it takes to move about in the designs, by "mle", "twonn" or "geomle".

    Options: k, study, seed, threads.
    """
    settings = pack({"method": method, **options})
    with finished_job("estimate_dimension", as_data(data)._handle, settings, progress=progress) as job:
        found = record("job_record", job)
    return Dimension(**found | {name: found[name] or [] for name in ("warnings", "study")})


def read_frontier(runs: Path | Sequence[Path], **options: Any) -> Data:
    """The best share of each run in some journals or CSV histories, ready for `train`.

    Options: epsilon, and the rest of `options()["frontier_files"]`.
    """
    return Data(Handle("data", "data_read_frontier", *paths(runs), pack(options)))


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
    try:
        (count,) = integers("frontier", floats(values, "values", ids.shape), ids, limits, pack(options), rows)
    except ValueError as error:
        names = dict(zip(map(str, ids), np.asarray(runs).tolist(), strict=True))
        raise ValueError(re.sub(r"(?<=\brun )-?\d+", lambda m: str(names.get(m[0], m[0])), str(error))) from None
    return rows[:count]


def thin(data: Data | Source) -> NDArray[np.int64]:
    """The indices of the designs that are left when near copies, as converged runs make, are dropped."""
    data = as_data(data)
    rows = np.empty(len(data), np.int64)
    (count,) = integers("data_thin", data._handle, rows)
    return rows[:count]
