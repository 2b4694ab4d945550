"""The other optimizers, with their defaults. Each function takes earlier points, and gives one ask and tell."""

import warnings
from collections.abc import Callable

import egobox
import numpy as np
import optuna
import torch
from botorch.acquisition import LogExpectedImprovement
from botorch.fit import fit_gpytorch_mll
from botorch.models import SingleTaskGP
from botorch.optim import optimize_acqf
from gpytorch.mlls import ExactMarginalLogLikelihood

from ..inputs import Array, ripples

Step = Callable[[], None]


def with_optuna(points: Array) -> Step:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    box = {f"x{i:02}": optuna.distributions.FloatDistribution(0, 1) for i in range(points.shape[1])}
    study = optuna.create_study(sampler=optuna.samplers.GPSampler(seed=0))
    for x in points:
        params = dict(zip(box, x, strict=True))
        study.add_trial(optuna.trial.create_trial(params=params, distributions=box, value=ripples(x)))

    def step() -> None:
        trial = study.ask(box)
        study.tell(trial, ripples(np.array([trial.params[name] for name in box])))

    return step


def stateless(points: Array, suggest: Callable[[Array, Array], Array]) -> Step:
    x, y = list(points), [[ripples(point)] for point in points]

    def step() -> None:
        x.append(suggest(np.array(x), np.array(y))[0])
        y.append([ripples(x[-1])])

    return step


def with_egobox(points: Array) -> Step:
    return stateless(points, egobox.Egor([[0.0, 1.0]] * points.shape[1], seed=0).suggest)


def with_botorch(points: Array) -> Step:
    box = torch.tensor([[0.0], [1.0]], dtype=torch.float64).repeat(1, points.shape[1])

    def suggest(x: Array, y: Array) -> Array:
        model = SingleTaskGP(torch.from_numpy(x), torch.from_numpy(-y))
        fit_gpytorch_mll(ExactMarginalLogLikelihood(model.likelihood, model))
        return optimize_acqf(LogExpectedImprovement(model, -y.min()), box, 1, 10, 512)[0].numpy()

    return stateless(points, suggest)
