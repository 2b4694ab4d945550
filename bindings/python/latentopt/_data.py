"""Designs to learn from, in arrays or files."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ._calls import is_texts, pack, record, warn
from ._library import Array, Handle, Path, call, floats, sized, texts

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Source: TypeAlias = "ArrayLike | Path | Sequence[Path]"


class Data:
    """Designs, from an array with one in each row, a list of airfoils of any point counts, or paths.

    A path is a coordinate file, a folder or zip of them, or a table. `conditions` has a row for each design, and
    `runs` an id; for a table they may name its columns instead, and `columns` picks those to read. The other options
    are `options()["read"]`. A contiguous float64 array is not copied, so leave it as it is while it is in use.
    """

    def __init__(
        self,
        source: Source | Handle,
        *,
        conditions: Source | None = None,
        runs: ArrayLike | None = None,
        columns: Sequence[str] | None = None,
        condition_names: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        if is_named(source):
            options["columns"], columns = columns, None
            if is_named(conditions):
                options["conditions"], conditions = conditions, None
            if isinstance(runs, str):
                options["runs"], runs = runs, None
            self._handle = Handle("data", "data_read", *paths(source), pack(options))
        elif options:
            raise ValueError(f"only files take the options {', '.join(options)}")
        else:
            self._handle = source if isinstance(source, Handle) else _create(source)

        info = self.info
        self._count: int = info["count"]
        self._shape = info["shape"] or (self._count, -1, 2)
        self.skipped: dict[str, str] = {file["name"]: file["reason"] for file in info["skipped"] or []}
        if self.skipped:
            first = "; ".join(f"{name}: {reason}" for name, reason in list(self.skipped.items())[:5])
            warn([f"files skipped: {len(self.skipped)} ({first})"])
        warn(info["notes"])

        if conditions is not None:
            array = floats(conditions, "conditions")
            if array.ndim not in (1, 2) or len(array) != len(self):
                raise ValueError(f"conditions has shape {array.shape}, and the data has {len(self)} designs")
            call("data_set_conditions", self._handle, array)
        if runs is not None:
            call("data_set_runs", self._handle, run_ids(runs))
        for what, names, frame in ("columns", columns, source), ("conditions", condition_names, conditions):
            if (names := getattr(frame, "columns", None) if names is None else names) is not None:
                call("data_set_names", self._handle, what, *texts([str(name) for name in names]))

    @property
    def info(self) -> dict[str, Any]:
        """The count and shape of the designs, their names and columns, and their conditions and runs."""
        return dict(record("data_info", self._handle))

    @functools.cached_property
    def values(self) -> Array:
        """The designs as one array. Airfoils with no common shape are drawn at 193 points."""
        return sized("data_values", self._handle, dtype=np.float64).reshape(self._shape)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        designs = "airfoils" if -1 in self._shape else f"designs of shape {tuple(self._shape[1:])}"
        return f"<Data of {len(self)} {designs}>"


def as_data(source: Data | Source, **labels: Any) -> Data:
    if not isinstance(source, Data):
        return Data(source, **labels)
    if given := [name for name, value in labels.items() if value is not None]:
        raise ValueError(f"give {' and '.join(given)} to Data, when it is made")
    return source


def is_named(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or is_texts(source)


def paths(source: Any) -> tuple[object, int]:
    return texts([source] if isinstance(source, str | os.PathLike) else source)


def run_ids(runs: ArrayLike) -> NDArray[np.int64]:
    """Whole numbers as they are, and any others numbered in sorted order."""
    ids = np.asarray(runs)
    if ids.ndim != 1:
        raise ValueError(f"runs has shape {ids.shape}; want one id for each row")
    whole = ids.dtype.kind in "iu" or (ids.dtype.kind == "f" and all((abs(ids) < 2**53) & (ids == ids.round())))
    return np.ascontiguousarray(ids if whole else np.unique(ids, return_inverse=True)[1], np.int64)


def _create(source: Any) -> Handle:
    if isinstance(source, list | tuple):
        designs = [floats(design, f"row {i}") for i, design in enumerate(source)]
        odd = next((i for i, design in enumerate(designs) if design.shape != designs[0].shape), None)
        if odd is not None and all(design.shape[1:] == (2,) for design in designs):
            points = np.array([len(design) for design in designs], np.int64)
            return Handle("data", "data_create_airfoils", np.concatenate(designs), points)
        if odd is not None:
            raise ValueError(f"row {odd} has shape {designs[odd].shape}, and row 0 has {designs[0].shape}")
    values = floats(source, "the data")
    return Handle("data", "data_borrow", values, np.array(values.shape, np.int64), borrows=values)
