"""The built-in model's recipe beside PCA: the median fit on a random tenth of the files, held out from both.

    python -m bench.accuracy.held_out FOLDER STEPS VARIATION [SPLITS]

The yardstick's folder must be on PYTHONPATH.
"""

import contextlib
import itertools
import sys
from pathlib import Path

import numpy as np
from airfoil_metrics import fit_error, valid_share
from geometry import contours, ordinates

import latentopt as lo


def main(folder: str, steps: str, variation: str, splits: str = "3") -> None:
    sections = []
    for path in sorted(Path(folder).iterdir()):
        with contextlib.suppress(ValueError):
            sections.append(lo.read_airfoil(path))
    rows = np.array([ordinates(xy) for xy in sections])
    for split in range(int(splits)):
        unseen, known = np.split(np.random.default_rng(split).permutation(len(rows)), [len(rows) // 10])
        model = lo.train([sections[i] for i in known], steps=int(steps), variation=float(variation))
        targets, mean = contours(rows[unseen]), rows[known].mean(0)
        modes = np.linalg.svd(rows[known] - mean, full_matrices=False)[2][: model.latent_dim]
        pca = np.median(fit_error(contours(mean + (rows[unseen] - mean) @ modes.T @ modes), targets))
        ours = np.median(fit_error(model.decode(model.encode(targets)), targets))
        corners = model.decode(list(itertools.product([0.0, 1.0], repeat=model.latent_dim)))
        print(
            f"split {split}: fit {ours:.2e}, PCA {pca:.2e}, {pca / ours:.2f} times better;",
            f"valid corners {valid_share(corners):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
