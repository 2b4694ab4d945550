"""Run latentopt with its default settings, and add what is missing to traces/latentopt.jsonl.

PYTHONPATH=YARDSTICK_FOLDER python ours.py GROUP[:RUNS]...

The groups are boxes, A, B, A-apart (lift and drag told apart, 25 calls), conditions (50 calls) and lift-drag.
"""

import sys
from unittest import mock

import airfoils
import numpy as np
import tasks
import traces
import xfoil
from problems import BBOB, BUDGET, CONSTRAINED, TWO_OBJECTIVES, Problem, problem

import latentopt as lo

# The problems of a group, its first seed, and how many seeds it has by default.
GROUPS = {
    "boxes": ([*BBOB, *CONSTRAINED, *TWO_OBJECTIVES], 1, 3),
    "A": (["A"], 0, 10),
    "B": (["B"], 0, 10),
    "A-apart": (["A-apart"], 0, 10),
    "conditions": (list(airfoils.CONDITIONS), 1, 10),
    "lift-drag": (["lift-drag"], 1, 3),
}


def run_box(task: Problem, seed: int) -> list[float]:
    """Optimize a plain problem."""
    rows, split = [], task.objectives
    optimizer = lo.Optimizer([(0, 1)] * task.dim, seed=seed, objectives=split, constraints=task.constraints)
    for _ in range(BUDGET):
        trial = optimizer.ask()
        rows.append(task(trial.x))
        optimizer.tell(trial, rows[-1][:split], constraints=rows[-1][split:])
    return task.trace(np.array(rows))


def run_apart(seed: int) -> tasks.Run:
    """Optimize task A with a surrogate each for lift and drag. The yardstick's Run keeps the score."""
    task = tasks.TASKS["A"]
    run = tasks.Run(task)

    def solve(xy: np.ndarray) -> list[float]:
        polar = xfoil.analyze(xy, task.reynolds, task.mach, task.alpha)
        with mock.patch.object(tasks, "analyze", return_value=polar):
            run.evaluate(xy)
        return [np.nan, np.nan] if polar is None else [polar.cl, polar.cd]

    lo.minimize(solve, lo.load(), maxfev=25, seed=seed, outputs="cl,cd", objective="cl/cd", maximize=True)
    return run


def run_lift_drag(seed: int) -> list[float]:
    """Find the front of lift against drag on the built-in model."""
    rows, optimizer = [], lo.Optimizer(lo.load(), seed=seed, objectives=2)
    for _ in range(BUDGET):
        trial = optimizer.ask()
        rows.append(airfoils.lift_drag(trial.x))
        optimizer.tell(trial, rows[-1])
    judge = Problem(airfoils.lift_drag, [], reference=airfoils.LIFT_DRAG_REFERENCE)
    return judge.trace(np.nan_to_num(rows, nan=np.inf))


def run(name: str, seed: int) -> tuple[list[float], dict[str, object]]:
    """Give the trace and the notes of one run."""
    if name in tasks.TASKS:
        return airfoils.scored(tasks.run_latentopt(tasks.TASKS[name], seed))
    if name in airfoils.CONDITIONS:
        with mock.patch.object(tasks, "BUDGET", 50):
            return airfoils.scored(tasks.run_latentopt(airfoils.CONDITIONS[name], seed))
    if name == "A-apart":
        return airfoils.scored(run_apart(seed))
    return run_lift_drag(seed) if name == "lift-drag" else run_box(problem(name, seed), seed), {}


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        group, _, count = argument.partition(":")
        names, first, default = GROUPS[group]
        for seed in range(first, first + int(count or default)):
            for name in names:
                if (name, seed) not in traces.read("latentopt"):
                    traces.append("latentopt", (name, seed), *run(name, seed))
