"""What an optimizer hands back."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ._library import Array
from ._model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Trial:
    """One point of a run, and what was known of it when this object was made."""

    id: int
    state: str  # pending, done, failed, abandoned or withdrawn
    z: Array  # the search coordinates: the latent point, then the extra variables
    extra: Array  # the extra variables alone
    outputs: Array  # as told
    values: Array  # the objectives, once done
    constraints: Array  # each holds at <= 0
    feasible: bool
    added: bool  # never asked for
    breaks: str  # a limit that an added point does not meet
    reason: str  # why it failed, if that was said
    _point: tuple[float, ...]  # z, safe from the user's changes to that array
    _model: Model | None

    @cached_property
    def x(self) -> Array:
        """The design to evaluate. In a history it is made when first read, so that many large meshes are light."""
        return self._design()

    @property
    def value(self) -> float:
        """The first objective, or NaN unless the trial is done."""
        return float(self.values[0]) if self.values.size else np.nan

    def __repr__(self) -> str:
        values = "".join(f", {value:.6g}" for value in self.values)
        infeasible = ", infeasible" if self.state == "done" and not self.feasible else ""
        return f"Trial({self.id}, {self.state}{values}{infeasible}, z={np.array2string(self.z, precision=4)})"

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the design in place of the model, so it opens without the library."""
        return {**vars(self), "x": self.x, "_model": None}

    def _design(self) -> Array:
        own = np.array(self._point[: self.z.size - self.extra.size])
        return own if self._model is None else self._model.decode(own)

    def _is_like(self, other: Trial) -> bool:
        """Whether both stand for one design. Of a trial that was pickled, only the point can be compared."""
        if self._point != other._point or self.x.shape != other.x.shape:
            return False
        return self._model in (None, other._model) or np.array_equal(self._design(), other._design())


def parse_trial(fields: dict[str, Any], model: Model | None, *, lazy: bool = False) -> Trial:
    # NumPy also reads the "nan" and "inf" that stand in JSON for those numbers.
    names = "z", "extra", "outputs", "values", "constraints"
    trial = Trial(
        id=fields["id"],
        state=fields["state"],
        **{name: np.array(fields.get(name, []), np.float64) for name in names},
        feasible=fields["feasible"],
        added=fields.get("added", False),
        breaks=fields.get("breaks", ""),
        reason=fields.get("reason", ""),
        _point=tuple(map(float, fields["z"])),
        _model=model,
    )
    if not lazy:  # the trial may go to a forked child, which cannot call the library
        vars(trial)["x"] = trial._design()
    return trial


@dataclass(frozen=True, eq=False)
class Result:
    """A run so far, under SciPy's names. While no trial is feasible, x and z are None and fun is NaN."""

    message: str
    success: bool
    fun: float
    nfev: int  # trials that were asked and have a result, in earlier sittings too
    failed: int  # those of them that failed
    added: int = field(repr=False)  # results that were never asked for
    pending: int = field(repr=False)
    z: Array | None
    x: Array | None = field(repr=False)
    best: Trial | None = field(repr=False)
    pareto: list[Trial] = field(repr=False)
    history: list[Trial] = field(repr=False)
    faces: list[int] = field(repr=False)  # indices into z of the variables that are at a bound
