"""How closely the kinds pca and kpca agree with scikit-learn.

python -m bench.accuracy.spectral
"""

from typing import Any

import numpy as np
from bench.speed.inputs import Array
from bench.speed.peers import spectral

import latentopt as lo


def sheet(count: int, width: int) -> Array:
    """A noisy curved sheet, with columns in units from 1e-3 to 1e3."""
    rng = np.random.default_rng(0)
    waves = np.sin(rng.random((count, 2)) @ rng.normal(0, 2, (2, width)) + rng.random(width))
    return np.asarray((waves + rng.normal(0, 0.01, waves.shape)) * np.logspace(-3, 3, width))


def disagreement(model: lo.Model, peer: Any, rows: Array) -> float:
    """The largest gap, in deviations of its column, between the two inverse maps at the peer's own scores."""
    scores = peer.fit_transform(rows)
    z, want = (scores - scores.min(axis=0)) / np.ptp(scores, axis=0), peer.inverse_transform(scores)
    flipped = np.diag(np.corrcoef(z.T, model.encode(rows).T), k=z.shape[1]) < 0  # an axis has no sign of its own
    return float(np.abs((model.decode(np.where(flipped, 1 - z, z)) - want) / rows.std(axis=0)).max())


def main() -> None:
    print("| Kind | Rows | Disagreement |\n|---|---|---|")
    cases = [("pca", 650, 2, 1), ("pca", 1222, 384, 12), ("pca", 20000, 30, 4), ("pca", 200, 10000, 4)]
    for kind, count, width, size in [*cases, ("kpca", 260, 2, 1), ("kpca", 800, 30, 2)]:
        rows, options = sheet(count, width), {"gamma": [0.5 / width], "ridge": [1e-2]} if kind == "kpca" else {}
        peer = spectral.kpca(size, *options.values()) if options else spectral.pca(size, "full")
        gap = disagreement(lo.train(rows, kind, latent_dim=size, **options), peer, rows)
        print(f"| {kind} | {count} x {width} | {gap:.0e} |", flush=True)


if __name__ == "__main__":
    main()
