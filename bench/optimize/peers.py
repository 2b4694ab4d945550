"""Run the peers with their default settings, and add what is missing to traces/. It can be stopped at any time.

OMP_NUM_THREADS=1 RAYON_NUM_THREADS=1 PYTHONPATH=YARDSTICK_FOLDER python peers.py [PEER...]
"""

import sys
import warnings
from collections.abc import Iterator
from importlib.metadata import version

import airfoils
import egobox
import numpy as np
import optuna
import tasks
import torch
import traces
from botorch.acquisition.analytic import LogConstrainedExpectedImprovement, LogExpectedImprovement
from botorch.acquisition.multi_objective.logei import qLogExpectedHypervolumeImprovement
from botorch.fit import fit_gpytorch_mll
from botorch.models import SingleTaskGP
from botorch.optim import optimize_acqf
from botorch.utils.multi_objective.box_decompositions import FastNondominatedPartitioning
from gpytorch.mlls import ExactMarginalLogLikelihood
from problems import BBOB, BUDGET, CONSTRAINED, TWO_OBJECTIVES, Problem, problem


def run_optuna(task: Problem, seed: int) -> np.ndarray:
    """Run GPSampler."""
    limits = (lambda trial: trial.user_attrs["limits"]) if task.constraints else None
    sampler = optuna.samplers.GPSampler(seed=seed, constraints_func=limits)
    study, rows = optuna.create_study(sampler=sampler, directions=["minimize"] * task.objectives), []
    for _ in range(BUDGET):
        trial = study.ask()
        rows.append(task(np.array([trial.suggest_float(f"u{i}", 0, 1) for i in range(task.dim)])))
        trial.set_user_attr("limits", rows[-1][task.objectives :].tolist())
        study.tell(trial, rows[-1][: task.objectives].tolist())
    return np.array(rows)


def run_egobox(task: Problem, seed: int) -> np.ndarray:
    """Run Egor, or Belfegor for two objectives, after ten starts as the other peers have."""
    rows: list[np.ndarray] = []

    def evaluate(points: np.ndarray) -> np.ndarray:
        rows.extend(task(u) for u in points)
        return np.array(rows[len(rows) - len(points) :])

    optimizer = egobox.Egor if task.objectives == 1 else egobox.Belfegor
    box = [[0.0, 1.0]] * task.dim
    optimizer(box, n_cstr=task.constraints, n_doe=10, seed=seed).minimize(evaluate, max_iters=BUDGET - 10)
    return np.array(rows)


def run_botorch(task: Problem, seed: int) -> np.ndarray:
    """Run the loop of BoTorch's tutorials: ten Sobol starts, SingleTaskGP, and log expected improvement."""
    torch.manual_seed(seed)
    box = torch.tensor([[0.0] * task.dim, [1.0] * task.dim], dtype=torch.float64)
    x = torch.quasirandom.SobolEngine(task.dim, scramble=True, seed=seed).draw(10, dtype=torch.float64)
    rows = [task(u.numpy()) for u in x]
    while len(rows) < BUDGET:
        y = -torch.tensor(np.array(rows))
        model = SingleTaskGP(x, y)
        fit_gpytorch_mll(ExactMarginalLogLikelihood(model.likelihood, model))
        if task.reference is not None:
            reference = -torch.tensor(task.reference, dtype=torch.float64)
            cells = FastNondominatedPartitioning(reference, y)
            acquisition = qLogExpectedHypervolumeImprovement(model, reference, cells)
        elif task.constraints:
            feasible = y[(y[:, 1:] >= 0).all(dim=1), 0]
            best = feasible.max() if len(feasible) else y[:, 0].min()
            limits = dict.fromkeys(range(1, task.constraints + 1), (0.0, None))
            acquisition = LogConstrainedExpectedImprovement(model, best, objective_index=0, constraints=limits)
        else:
            acquisition = LogExpectedImprovement(model, y.max())
        u = optimize_acqf(acquisition, box, q=1, num_restarts=10, raw_samples=512)[0]
        x = torch.cat([x, u])
        rows.append(task(u[0].numpy()))
    return np.array(rows)


PEERS = {"optuna": run_optuna, "egobox": run_egobox, "botorch": run_botorch}


def jobs(peer: str) -> Iterator[tuple[str, int]]:
    """Give a peer's problems and instances. BoTorch is slow and gets one; only Optuna has the flow conditions."""
    for instance in range(1, 11):
        if instance <= (1 if peer == "botorch" else 3):
            yield from ((name, instance) for name in [*BBOB, *CONSTRAINED, *TWO_OBJECTIVES, "lift-drag"])
        if peer == "optuna":
            yield from ((name, instance) for name in airfoils.CONDITIONS)


def main() -> None:
    """Run the jobs that have no trace yet."""
    warnings.simplefilter("ignore")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    for peer, name, instance in [(who, *job) for who in sys.argv[1:] or PEERS for job in jobs(who)]:
        if (name, instance) in traces.read(peer):
            continue
        notes: dict[str, object] = {}
        if name in airfoils.CONDITIONS:
            best, notes = airfoils.scored(tasks.run_optuna(airfoils.CONDITIONS[name], instance))
        else:
            task = airfoils.lift_drag_on_modes() if name == "lift-drag" else problem(name, instance)
            best = task.trace(PEERS[peer](task, instance))
        traces.append(peer, (name, instance), best, {"version": version(peer), **notes})


if __name__ == "__main__":
    main()
