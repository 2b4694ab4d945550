"""The estimates of dimension beside scikit-dimension's.

python -m bench.accuracy.dimension AIRFOILS.npy
"""

import sys

import numpy as np
import skdim

import latentopt as lo

rng = np.random.default_rng(0)


def main(airfoils: str) -> None:
    shapes = np.load(airfoils).astype(float)
    print(f"{'':12}{'MLE':>8}{'- skdim':>10}{'TwoNN':>8}{'- skdim':>10}{'GeoMLE':>8}")
    sets = {"airfoils": np.unique(shapes.reshape(len(shapes), -1), axis=0)}
    for d in range(2, 7):
        normal = rng.normal(size=(2000, d + 1))
        sets[f"sphere {d}"] = normal / np.linalg.norm(normal, axis=1, keepdims=True)
        sets[f"cube {d}"] = rng.random((2000, d))
    for name, rows in sets.items():
        mle, two, geo = (lo.estimate_dimension(rows, m).dimension for m in ("mle", "twonn", "geomle"))
        their_mle = skdim.id.MLE().fit(rows, n_neighbors=10).dimension_
        # scikit-dimension counts the ranks of TwoNN from 0. Its own ratios, with ranks from 1:
        logs = skdim.id.TwoNN().fit(rows).x_.ravel()
        their_two = -logs @ np.log1p(-np.arange(1, len(logs) + 1) / len(rows)) / (logs @ logs)
        print(f"{name:12}{mle:8.4f}{mle - their_mle:10.0e}{two:8.4f}{two - their_two:10.0e}{geo:8.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
