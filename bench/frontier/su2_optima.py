"""Airfoils predicted from held-out conditions, beside the nearest neighbour and extra trees.

    python su2_optima.py YARDSTICK DATA [seeds]

DATA holds airfoils.npy and conditions.npy, and YARDSTICK airfoil_metrics.py. Each seed holds out a random fifth.
We train on the airfoils as they are stored, and the peers on the normalized ordinates against which all are measured.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neighbors import KNeighborsRegressor

import latentopt as lo

sys.path.insert(0, sys.argv[1])
from airfoil_metrics import fit_error  # type: ignore[import-not-found]
from geometry import contours, ordinates  # type: ignore[import-not-found]


def main(data: Path, seeds: int) -> None:
    airfoils, conditions = np.load(data / "airfoils.npy"), np.load(data / "conditions.npy")
    rows = np.array([ordinates(xy) for xy in airfoils])
    scaled = (conditions - conditions.mean(axis=0)) / conditions.std(axis=0)
    figures: dict[str, list[tuple[float, float]]] = {}
    for seed in range(seeds):
        held, kept = np.split(np.random.default_rng(seed).permutation(len(rows)), [len(rows) // 5])
        model = lo.train(airfoils[kept], kind="airfoil", conditions=conditions[kept], seed=seed, threads=1)
        with warnings.catch_warnings(action="ignore"):  # a held-out condition may lie outside the others' range
            guesses = {"latentopt": model.predict(conditions[held])}
        peers = {"nearest neighbour": KNeighborsRegressor(1), "extra trees": ExtraTreesRegressor(random_state=seed)}
        for name, peer in peers.items():
            guesses[name] = contours(peer.fit(scaled[kept], rows[kept]).predict(scaled[held]))
        for name, guess in guesses.items():
            errors = fit_error(guess, contours(rows[held]))
            figures.setdefault(name, []).append((np.median(errors), errors.mean()))
        print(f"seed {seed}:", {name: f"{f[-1][0]:.2e} {f[-1][1]:.2e}" for name, f in figures.items()}, file=sys.stderr)
    print("| | median error | mean error |\n|---|---|---|")
    for name, values in figures.items():
        print("| {} | {:.2e} | {:.2e} |".format(name, *np.median(values, axis=0)))


if __name__ == "__main__":
    main(Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 10)
