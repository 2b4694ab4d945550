"""What an optimizer hands back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._library import Array


@dataclass(frozen=True, eq=False, repr=False)
class Trial:
    """One point of a run, and what was known of it when this object was made."""

    id: int
    state: str  # pending, done, failed, abandoned or withdrawn
    x: Array  # the design to evaluate
    z: Array  # the search coordinates: the latent point, then the extra variables
    extra: Array  # the extra variables alone
    outputs: Array  # as told
    values: Array  # the objectives, once done
    constraints: Array  # each holds at <= 0
    feasible: bool
    added: bool  # never asked for
    reason: str  # why it failed, if that was said

    @property
    def value(self) -> float:
        """The first objective, or NaN unless the trial is done."""
        return float(self.values[0]) if self.values.size else np.nan

    def __repr__(self) -> str:
        values = "".join(f", {value:.6g}" for value in self.values)
        infeasible = ", infeasible" if self.state == "done" and not self.feasible else ""
        return f"Trial({self.id}, {self.state}{values}{infeasible}, z={np.array2string(self.z, precision=4)})"


def parse_trial(fields: dict[str, Any], shape: tuple[int, ...]) -> Trial:
    # NumPy also reads the "nan" and "inf" that stand in JSON for those numbers.
    arrays = (np.array(fields.get(name, []), np.float64) for name in ("x", "z", "extra", "outputs", "values"))
    x, z, extra, outputs, values = arrays
    return Trial(
        id=fields["id"],
        state=fields["state"],
        x=x.reshape(shape),
        z=z,
        extra=extra,
        outputs=outputs,
        values=values,
        constraints=np.array(fields.get("constraints", []), np.float64),
        feasible=fields["feasible"],
        added=fields.get("added", False),
        reason=fields.get("reason", ""),
    )


@dataclass(frozen=True, eq=False)
class Result:
    """A run so far, under SciPy's names. While no trial is feasible, x and z are None and fun is NaN."""

    message: str
    success: bool
    fun: float
    nfev: int  # trials that were asked and have a result, in earlier sittings too
    failed: int
    z: Array | None
    x: Array | None = field(repr=False)
    best: Trial | None = field(repr=False)
    pareto: list[Trial] = field(repr=False)
    history: list[Trial] = field(repr=False)
    faces: list[int] = field(repr=False)  # indices into z of the variables that are at a bound
