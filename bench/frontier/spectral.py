"""The kinds pca and kpca beside scikit-learn: agreement, and training time on one thread with one parameter search.

python spectral.py
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA, KernelPCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import latentopt as lo

Array = NDArray[np.float64]
RIDGES = [1e-4, 1e-2, 1.0]


def sheet(count: int, width: int) -> Array:
    """A noisy curved sheet, with columns in units from 1e-3 to 1e3."""
    rng = np.random.default_rng(0)
    waves = np.sin(rng.random((count, 2)) @ rng.normal(0, 2, (2, width)) + rng.random(width))
    return np.asarray((waves + rng.normal(0, 0.01, waves.shape)) * np.logspace(-3, 3, width))


def seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def disagreement(model: lo.Model, peer: Any, rows: Array) -> float:
    """The largest gap, in deviations of its column, between the two inverse maps at the peer's own scores."""
    scores = peer.fit_transform(rows)
    z, want = (scores - scores.min(axis=0)) / np.ptp(scores, axis=0), peer.inverse_transform(scores)
    flipped = np.diag(np.corrcoef(z.T, model.encode(rows).T), k=z.shape[1]) < 0  # an axis has no sign of its own
    return float(np.abs((model.decode(np.where(flipped, 1 - z, z)) - want) / rows.std(axis=0)).max())


def search(rows: Array, size: int, gammas: list[float]) -> None:
    def score(fitted: Any, held: Array) -> float:
        return -float(np.linalg.norm(fitted.inverse_transform(fitted.transform(held)) - held, axis=1).mean())

    kernel = KernelPCA(size, kernel="rbf", fit_inverse_transform=True)
    grid = GridSearchCV(kernel, {"gamma": gammas, "alpha": RIDGES}, scoring=score, cv=5)
    grid.fit(StandardScaler().fit_transform(rows))


def main() -> None:
    print("| Kind | Rows | Disagreement | latentopt, ms | scikit-learn, ms | Ratio |\n|---|---|---|---|---|---|")
    cases = [("pca", 650, 2, 1), ("pca", 1222, 384, 12), ("pca", 20000, 30, 4), ("pca", 200, 10000, 4)]
    for kind, count, width, size in [*cases, ("kpca", 260, 2, 1), ("kpca", 800, 30, 2)]:
        rows, gammas = sheet(count, width), [g / width for g in (0.1, 0.5, 2.5)]
        ours = partial(lo.train, rows, kind=kind, latent_dim=size, threads=1)
        if kind == "pca":
            gap = disagreement(ours(), make_pipeline(StandardScaler(), PCA(size, svd_solver="full")), rows)
            times = seconds(ours, 5), seconds(partial(make_pipeline(StandardScaler(), PCA(size)).fit, rows), 5)
        else:
            peer = KernelPCA(size, kernel="rbf", gamma=gammas[1], alpha=RIDGES[1], fit_inverse_transform=True)
            gap = disagreement(ours(gamma=gammas[1:2], ridge=RIDGES[1:2]), make_pipeline(StandardScaler(), peer), rows)
            times = (
                seconds(partial(ours, gamma=gammas, ridge=RIDGES), 2),
                seconds(partial(search, rows, size, gammas), 2),
            )
        print(f"| {kind} | {count} x {width} | {gap:.0e} | {1e3 * times[0]:.1f} | {1e3 * times[1]:.1f} |", end=" ")
        print(f"{times[1] / times[0]:.1f} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
