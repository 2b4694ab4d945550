"""The dimension estimates: agreement with scikit-dimension, and time beside scikit-learn's neighbour search."""

from functools import partial

import numpy as np
import skdim
from harness import Array, Ours, airfoils, started
from sklearn.neighbors import NearestNeighbors

rng = np.random.default_rng(0)


def agreement(ours: Ours, shapes: Array) -> None:
    print(f"{'':12}{'MLE':>8}{'- skdim':>10}{'TwoNN':>8}{'- skdim':>10}{'GeoMLE':>8}")
    sets = {"airfoils": np.unique(shapes, axis=0)}
    for d in range(2, 7):
        normal = rng.normal(size=(2000, d + 1))
        sets[f"sphere {d}"] = normal / np.linalg.norm(normal, axis=1, keepdims=True)
        sets[f"cube {d}"] = rng.random((2000, d))
    for name, rows in sets.items():
        mle, two, geo = (ours.prepare("dimension", rows, dimension={"method": m}) for m in ("mle", "twonn", "geomle"))
        their_mle = skdim.id.MLE().fit(rows, n_neighbors=10).dimension_
        # scikit-dimension counts the ranks of TwoNN from 0. Its own ratios, with ranks from 1:
        logs = skdim.id.TwoNN().fit(rows).x_.ravel()
        their_two = -logs @ np.log1p(-np.arange(1, len(logs) + 1) / len(rows)) / (logs @ logs)
        print(f"{name:12}{mle:8.4f}{mle - their_mle:10.0e}{two:8.4f}{two - their_two:10.0e}{geo:8.2f}", flush=True)


def search(rows: Array) -> object:
    return NearestNeighbors(n_neighbors=10).fit(rows).kneighbors()


def speed(ours: Ours, shapes: Array) -> None:
    print(f"\n{'milliseconds':32}{'our MLE':>10}{'search alone':>14}  times as fast")
    first, second = shapes[rng.integers(len(shapes), size=(2, 20000))]
    for name, rows in {
        "airfoils": shapes,
        "noise": rng.normal(size=shapes.shape),
        "blended airfoils": first + rng.random((20000, 1)) * (second - first),
        "more noise": rng.normal(size=first.shape),
        "cube": rng.random((50000, 3)),
        "wider cube": rng.random((5000, 12)),
        "long rows": rng.normal(size=(500, 10000)),
    }.items():
        ours.prepare("dimension", rows)
        mine, theirs = ours.race(partial(search, rows))
        print(f"{f'{name} {rows.shape}':32}{1e3 * mine:10.1f}{1e3 * theirs:14.1f}  {theirs / mine:.1f}", flush=True)


if __name__ == "__main__":
    with started(__doc__, data=True) as side:
        agreement(side, airfoils(side))
        speed(side, airfoils(side))
