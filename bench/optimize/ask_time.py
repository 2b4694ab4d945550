"""Time one tell and ask beside Optuna's GPSampler, on one thread, and the first ask after a long history.

OMP_NUM_THREADS=1 python ask_time.py
"""

import resource
import statistics
import time
import warnings
from collections.abc import Callable

import numpy as np

import latentopt as lo


def objective(x: np.ndarray) -> float:
    """Evaluate a bowl with ripples."""
    return float(((x - 0.3) ** 2).sum() + 0.1 * np.sin(9 * x * np.roll(x, 1)).sum())


def ours(points: np.ndarray) -> Callable[[], None]:
    """Give one step of latentopt, after the points."""
    optimizer = lo.Optimizer([(0, 1)] * points.shape[1], seed=0, threads=1)
    for x in points:
        optimizer.add(x, objective(x))

    def step() -> None:
        trial = optimizer.ask()
        optimizer.tell(trial, objective(trial.x))

    return step


def theirs(points: np.ndarray) -> Callable[[], None]:
    """Give one step of Optuna, after the points."""
    import optuna  # late, so that PyTorch is no part of the memory measured

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    box = {f"x{i:02}": optuna.distributions.FloatDistribution(0, 1) for i in range(points.shape[1])}
    study = optuna.create_study(sampler=optuna.samplers.GPSampler(seed=0))
    for x in points:
        params = dict(zip(box, x, strict=True))
        study.add_trial(optuna.trial.create_trial(params=params, distributions=box, value=objective(x)))

    def step() -> None:
        trial = study.ask(box)
        study.tell(trial, objective(np.array([trial.params[name] for name in box])))

    return step


def milliseconds(step: Callable[[], None], count: int) -> list[float]:
    """Time some steps."""
    times = []
    for _ in range(count):
        start = time.perf_counter()
        step()
        times.append(1e3 * (time.perf_counter() - start))
    return times


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    first, *later = milliseconds(ours(rng.random((5000, 30))), 6)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"5000 results, 30 variables: first ask {first:.0f} ms, then {statistics.median(later):.0f} ms; {memory:.0f} MB"
    )
    for results, steps in ((100, 12), (300, 8), (1000, 4)):
        points = rng.random((results, 12))
        a, b = (statistics.median(milliseconds(start(points), steps)[1:]) for start in (ours, theirs))
        print(f"{results} results, 12 variables: latentopt {a:.1f} ms, Optuna {b:.0f} ms, {b / a:.1f} times")
