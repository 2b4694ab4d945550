"""Ask and tell."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator
from ctypes import byref, c_int64
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ._calls import pack, record
from ._library import Array, Handle, Path, call, floats, integers
from ._model import Model
from ._trial import Result, Trial, parse_trial

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Space: TypeAlias = "Model | ArrayLike"


class Optimizer:
    """One Bayesian optimization, over a model or over a box [(low, high), ...]. Threads may share it.

    Options: seed, constraints, maximize, journal, min_thickness, and the rest of `options()["optimizer"]`.
    """

    def __init__(self, space: Space | Handle, **options: Any) -> None:
        if isinstance(space, Handle):
            self._handle = space
        elif isinstance(space, Model):
            self._handle = Handle("optimizer", "optimizer_create", space._handle, pack(options))
        else:
            self._handle = Handle("optimizer", "optimizer_create_box", _box(space), pack(options))
        model = Handle("model", "optimizer_model", self._handle)
        self.model = Model(model) if model._as_parameter_ else None
        _, self._variables, _, self._goals = integers("optimizer_sizes", self._handle, count=4)

    @classmethod
    def resume(cls, journal: Path, *, threads: int = 0) -> Optimizer:
        """Go on from a journal alone, which holds the problem and its model."""
        return cls(Handle("optimizer", "optimizer_resume", os.fspath(journal), operator.index(threads)))

    def widen(self, **options: Any) -> Optimizer:
        """A run over every number of a model's rows, from the results so far. Options: bounds, journal."""
        return Optimizer(Handle("optimizer", "optimizer_widen", self._handle, pack(options)))

    def ask(self) -> Trial:
        """A new trial. Many may be pending, and be told in any order."""
        number = c_int64()
        call("optimizer_ask", self._handle, byref(number), None, 0, None, 0)
        return self.trial(number.value)

    def next(self, maxfev: int) -> Trial | None:
        """`ask`, for a program that runs every trial itself, one at a time.

        It first gives back the trials that a killed run left pending, and None once maxfev runs are told in all.
        """
        number = c_int64()
        call("optimizer_next", self._handle, operator.index(maxfev), byref(number), None, 0, None, 0)
        return self.trial(number.value) if number.value else None

    def tell(self, trial: Trial | int, value: ArrayLike, constraints: ArrayLike | None = None) -> None:
        """Give a trial its objective, or its outputs in the order named. NaN or infinity is a failed run."""
        call("optimizer_tell", self._handle, self._id(trial), _outputs(value, constraints))

    def fail(self, trial: Trial | int, reason: str = "") -> None:
        """Tell that a run failed, and keep the reason."""
        call("optimizer_fail", self._handle, self._id(trial), str(reason).encode(errors="replace").replace(b"\0", b" "))

    def add(self, z: ArrayLike, value: ArrayLike, constraints: ArrayLike | None = None) -> Trial:
        """Record a result that was never asked for. On a plain box, z is x."""
        return self.trial(*integers("optimizer_add", self._handle, self._point(z), _outputs(value, constraints)))

    def abandon(self, trial: Trial | int) -> None:
        """Give up a pending trial, which is no failure."""
        call("optimizer_abandon", self._handle, self._id(trial))

    def withdraw(self, trial: Trial | int) -> None:
        """Take back a result. It stays in the history, and counts for nothing."""
        call("optimizer_withdraw", self._handle, self._id(trial))

    def correct(self, trial: Trial | int, value: ArrayLike, constraints: ArrayLike | None = None) -> None:
        """Replace a result."""
        call("optimizer_correct", self._handle, self._id(trial), _outputs(value, constraints))

    def flush(self) -> None:
        """Write any result that the journal could not take when it was told, as on a full disk."""
        call("optimizer_flush", self._handle)

    def predict(self, z: ArrayLike) -> tuple[Array, Array]:
        """The mean and the deviation that the surrogates expect at z: of each objective, then each constraint."""
        mean, deviation = np.empty(self._goals), np.empty(self._goals)
        call("optimizer_predict", self._handle, self._point(z), mean, deviation)
        return mean, deviation

    def trial(self, trial: Trial | int) -> Trial:
        """A trial as it stands now."""
        return parse_trial(record("optimizer_trial", self._handle, self._id(trial)), self.model)

    @property
    def pending(self) -> list[Trial]:
        """The trials asked and not yet told."""
        return self._trials("optimizer_pending")

    @property
    def history(self) -> list[Trial]:
        """Every trial, by id."""
        return self._trials("optimizer_history", lazy=True)

    @property
    def pareto(self) -> list[Trial]:
        """The feasible trials that no other beats, in order of the first objective."""
        return self._trials("optimizer_pareto")

    @property
    def best(self) -> Trial | None:
        """The best feasible trial, or None while there is none."""
        return next(iter(self.pareto), None)

    @property
    def result(self) -> Result:
        """The run so far."""
        summary, pareto = self._summary(), self.pareto
        best = pareto[0] if pareto else None
        return Result(
            **{name: summary[name] for name in ("message", "success", "nfev", "failed", "added", "pending")},
            fun=best.value if best else np.nan,
            z=best.z if best else None,
            x=best.x if best else None,
            best=best,
            pareto=pareto,
            history=self.history,
            faces=summary.get("faces", []),
        )

    def __repr__(self) -> str:
        summary = self._summary()
        space = self.model or f"a box of {self._variables} variables"
        return f"<Optimizer on {space}: {summary['message']}; pending: {summary['pending']}>"

    def _summary(self) -> dict[str, Any]:
        return dict(record("optimizer_result", self._handle))

    def _trials(self, function: str, *, lazy: bool = False) -> list[Trial]:
        return [parse_trial(fields, self.model, lazy=lazy) for fields in record(function, self._handle)]

    def _id(self, trial: Trial | int) -> int:
        """Every run counts its ids from 1, so a trial must also have the design that this run gave that id."""
        if not isinstance(trial, Trial):
            try:
                return operator.index(trial)
            except TypeError:
                raise ValueError(f"want a trial or its id, got {trial!r:.60}") from None
        if not trial._is_like(self.trial(trial.id)):
            raise ValueError(f"the trial is another optimizer's: trial {trial.id} of this one has another design")
        return trial.id

    def _point(self, z: ArrayLike) -> Array:
        return floats(np.atleast_1d(floats(z, "z")), "z", (self._variables,))


def _outputs(value: Any, constraints: Any) -> Array:
    return np.fromiter(_flatten(value if constraints is None else (value, constraints)), np.float64)


def _flatten(numbers: Any) -> Iterator[float]:
    if isinstance(numbers, list | tuple):
        for item in numbers:
            yield from _flatten(item)
    else:
        yield from floats(numbers, "a run's result").flat


def _box(space: ArrayLike) -> Array:
    bounds = floats(space, "a space that is no model")
    if bounds.shape[1:] != (2,):
        raise ValueError(f"the space has shape {bounds.shape}; want a model, or a (low, high) pair for each variable")
    return bounds
