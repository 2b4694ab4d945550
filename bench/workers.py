"""How much sooner eight workers reach the quality of one, on the yardstick's task A with real XFOIL.

    python bench/workers.py YARDSTICK [SEEDS]

The clock is simulated: a run takes a log-normal time, and the optimizer's own time is not counted.
"""

import heapq
import importlib
import sys
from typing import Any

import numpy as np

import latentopt as lo

CALLS = 100  # of the one worker
WORKERS = 8
SPREAD = 0.6  # of the log of a run's time: a tenth of the runs take under half the median, and a tenth over twice


def simulate(tasks: Any, seed: int, workers: int, calls: int, target: float = np.inf) -> tuple[float, float, int]:
    """The confirmed lift-to-drag, the time and the count of results, at the target or the last call."""
    optimizer, run = lo.Optimizer(lo.load(), seed=seed, threads=1), tasks.Run(tasks.TASKS["A"])
    durations = np.random.default_rng(seed)
    running: list[tuple[float, int]] = []
    now = 0.0
    while run.calls < calls:
        while len(running) < workers:
            heapq.heappush(running, (now + durations.lognormal(0, SPREAD), optimizer.ask().id))
        now, trial = heapq.heappop(running)
        value = run.evaluate(optimizer.trial(trial).x)[0]
        optimizer.tell(trial, value)
        if -value >= target and run.score(calls) >= target:
            break
    return run.score(calls), now, run.calls


def main() -> None:
    sys.path.insert(0, sys.argv[1])
    tasks, seeds = importlib.import_module("tasks"), range(int(sys.argv[2]) if len(sys.argv) > 2 else 10)
    alone = []
    for seed in seeds:
        alone.append(simulate(tasks, seed, 1, CALLS))
        print(f"one worker, seed {seed}: {alone[-1][0]:.1f} at time {alone[-1][1]:.1f}", flush=True)
    target, slow, _ = np.median(alone, axis=0)
    times = []
    for seed in seeds:
        score, time, calls = simulate(tasks, seed, WORKERS, 3 * CALLS, target)
        times.append(time if score >= target else np.inf)
        print(f"{WORKERS} workers, seed {seed}: {score:.1f} at time {time:.1f}, after {calls} results", flush=True)
    print(f"one worker's median of {target:.1f} comes {slow / np.median(times):.1f} times sooner")


if __name__ == "__main__":
    main()
