"""Past XFOIL runs at 20 conditions, then new conditions: a fresh run beside one on the conditional model.

    python xfoil_family.py YARDSTICK FOLDER [seeds]

YARDSTICK holds tasks.py, whose protocol confirms each lift-to-drag. The past runs are kept as journals in FOLDER and
shared by the seeds; each seed has a training and a new condition of its own.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import qmc

import latentopt as lo

sys.path.insert(0, sys.argv[1])
import tasks  # type: ignore[import-not-found]

PAST, FRESH_CALLS, INFORMED_CALLS = 20, 60, 15


def conditions(count: int, seed: int) -> list[list[float]]:
    """Reynolds number from 0.5 to 3 million, angle from 0 to 6 degrees, least thickness from 8% to 16%."""
    unit = qmc.LatinHypercube(3, rng=np.random.default_rng(seed)).random(count)
    return [[5e5 * 6**a, 6 * b, 0.08 + 0.08 * c] for a, b, c in unit.tolist()]


def solve(model: lo.Model, condition: list[float], calls: int, **options: Any) -> Any:
    reynolds, alpha, thickness = condition
    run = tasks.Run(tasks.Task(reynolds, 0.1, alpha, min_thickness=thickness))
    lo.minimize(lambda xy: run.evaluate(xy)[0], model, maxfev=calls, min_thickness=thickness, threads=1, **options)
    return run


def main(folder: Path, seeds: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    journals = [folder / f"past{i}.jsonl" for i in range(PAST)]
    for i, (journal, condition) in enumerate(zip(journals, conditions(PAST, seed=0), strict=True)):
        if not journal.exists():
            solve(lo.load(), condition, FRESH_CALLS, seed=100 + i, conditions=condition, journal=f"{journal}.part")
            Path(f"{journal}.part").rename(journal)
    print("| Reynolds, angle, thickness | fresh, 15 | fresh, 60 | given, 1 | given, 15 |\n|---|---|---|---|---|")
    rows = []
    for seed, condition in enumerate(conditions(10, seed=1)[:seeds]):
        model = lo.train(lo.read_frontier(journals), kind="airfoil", seed=seed, threads=1)
        fresh = solve(lo.load(), condition, FRESH_CALLS, seed=seed)
        given = solve(model.given(condition), condition, INFORMED_CALLS, seed=seed)
        rows.append([fresh.score(15), fresh.score(FRESH_CALLS), given.score(1), given.score(INFORMED_CALLS)])
        print(
            "| {:.2g}, {:.1f}, {:.3f} | {:.1f} | {:.1f} | {:.1f} | {:.1f} |".format(*condition, *rows[-1]), flush=True
        )
    scores = np.array(rows)
    print("| median | {:.1f} | {:.1f} | {:.1f} | {:.1f} |".format(*np.median(scores, axis=0)))
    print(f"median of given after 15 over fresh after 60: {np.median(scores[:, 3] / scores[:, 1]):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[2]), min(int(sys.argv[3]), 10) if len(sys.argv) > 3 else 10)
