"""A model as an OpenMDAO component, and the optimizer as a driver. Needs `pip install latentopt[openmdao]`."""

from __future__ import annotations

from typing import Any

import numpy as np
from openmdao.core.analysis_error import AnalysisError  # type: ignore[import-untyped]
from openmdao.core.driver import Driver, RecordingDebugging  # type: ignore[import-untyped]
from openmdao.core.explicitcomponent import ExplicitComponent  # type: ignore[import-untyped]

from . import airfoil
from ._library import Array
from ._model import Model
from ._optimizer import Optimizer

__all__ = ["BayesDriver", "DesignComp"]


class DesignComp(ExplicitComponent):  # type: ignore[misc]
    """Decodes the input `z` to the output `x`, with exact partials.

    >>> DesignComp(model=model, sections=3, measures={"t": "thickness", "spar": ("thickness", 0.7)})  # doctest: +SKIP
    """

    def initialize(self) -> None:
        declare = self.options.declare
        declare("model", types=Model, recordable=False, desc="The model to decode.")
        declare("sections", None, types=int, lower=1, desc="If set, every variable has a first axis of this length.")
        declare("units", None, types=str, desc="Units of x.")
        declare("measures", {}, types=dict, desc="More outputs, in chords: name -> quantity or (quantity, station).")

    def setup(self) -> None:
        model, sections = self.options["model"], self.options["sections"]
        batch, d = (() if sections is None else (sections,)), model.latent_dim
        self._measures = {k: (v,) if isinstance(v, str) else tuple(v) for k, v in self.options["measures"].items()}
        self._outline = model.outline() if self._measures else model

        z = np.full((*batch, d), 0.5 if model.start is None else model.start)
        self.add_input("z", z, desc="Latent variables, from 0 to 1.")
        self.add_output("x", model.decode(z), units=self.options["units"], desc="The design.")
        for name in self._measures:
            self.add_output(name, shape=batch or 1)
        # Each section depends on its own latent point alone.
        for name, size in {"x": model.size, **dict.fromkeys(self._measures, 1)}.items():
            section, row, column = np.indices((sections or 1, size, d)).reshape(3, -1)
            self.declare_partials(name, "z", rows=section * size + row, cols=section * d + column)

    def compute(self, inputs: Any, outputs: Any) -> None:
        try:
            outputs["x"] = self.options["model"].decode(inputs["z"])
        except ValueError as error:  # outside the box: a driver or a line search can step back
            raise AnalysisError(f"{self.msginfo}: {error}") from error
        for name, measure in self._measures.items():
            outputs[name] = [airfoil.measure(xy, *measure) for xy in self._contours(inputs["z"])]

    def compute_partials(self, inputs: Any, partials: Any) -> None:
        z = np.atleast_2d(inputs["z"])
        partials["x", "z"] = self.options["model"].jacobian(z).ravel()
        for name, measure in self._measures.items():
            gradients = [airfoil.gradient(xy, *measure) for xy in self._contours(z)]
            partials[name, "z"] = self._outline.vjp(z, gradients).ravel()

    def _contours(self, z: Array) -> Any:
        return self._outline.decode(np.atleast_2d(z))


class BayesDriver(Driver):  # type: ignore[misc]
    """Bayesian optimization of a problem, with no derivatives. An AnalysisError is one failed run.

    After a run the problem holds the best feasible design, and `optimizer` has the history.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for feature in "optimization", "inequality_constraints", "two_sided_constraints", "multiple_objectives":
            self.supports[feature] = True
        self.supports["linear_constraints"] = True
        self.supports["integer_design_vars"] = self.supports["distributed_design_vars"] = False
        self.optimizer: Optimizer | None = None

    def _declare_options(self) -> None:
        declare = self.options.declare
        declare("maxfev", 100, types=int, lower=1, desc="Runs of the problem, with those in the journal.")
        declare("model", None, types=Model, recordable=False, desc="The model that `latent` is a point of.")
        declare("latent", "z", types=str, desc="Name of the design variable that is the model's latent point.")
        declare("settings", {}, types=dict, recordable=False, desc="Options of latentopt.Optimizer, such as journal.")

    def _get_name(self) -> str:
        return "latentopt"

    def run(self) -> bool:
        """Returns True if no run was feasible, as OpenMDAO expects."""
        self.result.reset()
        self._check_for_missing_objective()
        self._check_for_invalid_desvar_values()
        if self._problem().comm.size > 1:
            raise RuntimeError(f"{self.msginfo} runs on one MPI rank")
        self.optimizer = optimizer = self._new_optimizer()
        last = None
        while trial := optimizer.next(self.options["maxfev"]):
            last = trial
            try:
                self._evaluate(last.z)
            except AnalysisError as error:
                self._problem().model._clear_iprint()
                optimizer.fail(last, str(error))
            else:
                optimizer.tell(last, self._objectives(), self._excesses())
        best = optimizer.best
        if best is not None and (last is None or last.id != best.id):
            self._evaluate(best.z)
        return best is None

    def _variables(self) -> dict[str, Any]:
        """The design variables in the optimizer's order, which has the latent point first."""
        model, latent = self.options["model"], self.options["latent"]
        if model is None:
            return dict(self._designvars)
        meta = self._designvars.get(latent)
        if meta is None or meta["size"] != model.latent_dim:
            raise ValueError(f"{self.msginfo}: the model needs a design variable {latent!r} of size {model.latent_dim}")
        if np.any(_bounds(meta).clip(0, 1) != [0, 1]):
            raise ValueError(f"{self.msginfo}: {latent!r} has bounds inside 0 to 1; use model.around with a radius")
        return {latent: meta, **self._designvars}

    def _new_optimizer(self) -> Optimizer:
        model, variables = self.options["model"], self._variables()
        bounds = {name: _bounds(meta) for name, meta in variables.items()}
        if model is not None:
            bounds[self.options["latent"]][:] = 0, 1
        for name, pairs in bounds.items():
            if not np.isfinite(pairs).all():
                raise ValueError(f"{self.msginfo}: the design variable {name!r} needs a lower and an upper bound")
        box, values = np.vstack(list(bounds.values())), self.get_design_var_values(driver_scaling=False)
        start = np.concatenate([np.ravel(values[name]) for name in variables]).clip(*box.T)
        settings: dict[str, Any] = {"objectives": self._objectives().size, "constraints": self._excesses().size}
        if model is not None:
            settings["extra"] = box[model.latent_dim :]
        settings |= self.options["settings"]
        try:
            return Optimizer(model or box, **{"start": start, **settings})
        except ValueError:  # the problem's own point breaks a geometric limit; any other error comes again
            return Optimizer(model or box, **settings)

    def _evaluate(self, point: Array) -> None:
        for name, meta in self._variables().items():
            self._set_design_var(name, point[: meta["size"]])
            point = point[meta["size"] :]
        with RecordingDebugging(self._get_name(), self.iter_count, self):
            self.iter_count += 1
            self._run_solve_nonlinear()

    def _objectives(self) -> Array:
        """In the driver's scaling, where a negative scaler maximizes."""
        return np.concatenate([np.ravel(value) for value in self.get_objective_values().values()])

    def _excesses(self) -> Array:
        """How far each constraint is beyond each bound that it has."""
        excesses = [np.empty(0)]
        for name, value in self.get_constraint_values(driver_scaling=False).items():
            bounds = _bounds(self._cons[name])
            excesses.append(((np.reshape(value, (-1, 1)) - bounds) * [-1, 1])[np.isfinite(bounds)])
        return np.concatenate(excesses)


def _bounds(meta: dict[str, Any]) -> Array:
    """A (lower, upper) pair for each entry of a variable, unscaled."""
    bounds = np.full((meta["size"], 2), [-np.inf, np.inf])
    for column, side in enumerate(("lower", "upper")):
        if meta[side] is not None:
            bounds[:, column] = np.ravel(meta[side])
    return bounds
