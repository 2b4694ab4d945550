"""The Sinkhorn divergence at its default settings, beside POT's converged value.

python -m bench.accuracy.sinkhorn AIRFOILS.npy
"""

import sys

import numpy as np
from bench.speed.peers.transport import pot

import latentopt as lo


def main(airfoils: str) -> None:
    shapes, squares = np.load(airfoils).astype(float), np.random.default_rng(0).random((2, 400, 2))
    clouds = {"airfoils": shapes[:1200].reshape(2, 600, -1), "squares": (squares[0], squares[1] ** 1.5)}
    costs = {
        "airfoils": [("l1", 5), ("l2", 0.5), ("l2", 0.05), ("squared", 1), ("squared", 0.05)],
        "squares": [("squared", 0.1), ("squared", 0.003), ("l1", 0.1)],
    }
    print("| Clouds | Cost | Regularization | Relative difference |\n|---|---|---|---|")
    for name, (x, y) in clouds.items():
        for cost, epsilon in costs[name]:
            ours = lo.sinkhorn.divergence(x, y, cost=cost, regularization=epsilon).value
            print(f"| {name} | {cost} | {epsilon} | {abs(ours / pot(x, y, cost, epsilon) - 1):.0e} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
