"""Products and factorizations, beside NumPy's and PyTorch's BLAS and scikit-learn's PCA."""

from functools import partial

import numpy as np
import torch
from harness import Ours, started
from sklearn.decomposition import PCA

# Type, rows, depth, columns, and which factor is a transposed view.
PRODUCTS = [
    ("float32", 128, 128, 128, ""),
    ("float32", 128, 128, 128, "a"),
    ("float32", 128, 128, 128, "b"),
    ("float32", 64, 12, 128, ""),
    ("float32", 64, 128, 12, "b"),
    ("float32", 128, 128, 56, ""),
    ("float32", 128, 56, 128, "b"),
    ("float32", 32, 128, 128, "a"),
    ("float64", 1, 128, 128, ""),
    ("float64", 1, 600, 600, ""),
    ("float64", 600, 600, 1, ""),
    ("float64", 256, 128, 386, ""),
    ("float64", 300, 14, 300, "b"),
    ("float64", 600, 384, 600, "b"),
    ("float64", 200, 2000, 200, "a"),
    ("float64", 1500, 1500, 1500, ""),
]
rng = np.random.default_rng(0)


def products(ours: Ours) -> None:
    print(f"{'GFLOP/s':38}{'ours':>8}{'NumPy':>8}{'PyTorch':>8}  share of the best")
    for kind, m, k, n, transposed in PRODUCTS:
        a = rng.random((m, k)).astype(kind, order="F" if transposed == "a" else "C")
        b = rng.random((k, n)).astype(kind, order="F" if transposed == "b" else "C")
        c = a @ b
        np.testing.assert_allclose(ours.prepare(kind, a, b), c[0, 0], rtol=1e-5)
        ta, tb, tc = map(torch.from_numpy, (a, b, c))
        times = ours.race(partial(np.matmul, a, b, out=c), partial(torch.mm, ta, tb, out=tc))
        rates = "".join(f"{2e-9 * m * k * n / t:8.1f}" for t in times)
        name = f"{kind} {m} x {k} x {n} {transposed and transposed + '.T'}"
        print(f"{name:38}{rates}  {min(times[1:]) / times[0]:.0%}", flush=True)


def factorizations(ours: Ours) -> None:
    def report(name: str, times: list[float]) -> None:
        print(
            f"{name:38}{1e3 * times[0]:8.3f}{1e3 * min(times[1:]):10.3f}  {min(times[1:]) / times[0]:.2f}", flush=True
        )

    print(f"\n{'milliseconds':38}{'ours':>8}{'best peer':>10}  times as fast")
    for n in (30, 100, 500, 2000):
        x = rng.normal(size=(n, n))
        a = x @ x.T + n * np.eye(n)
        factor = np.linalg.cholesky(a)
        ta, tf = torch.from_numpy(a), torch.from_numpy(factor)
        np.testing.assert_allclose(ours.prepare("cholesky", a), factor[-1, -1])
        report(f"Cholesky {n}", ours.race(partial(np.linalg.cholesky, a), partial(torch.linalg.cholesky, ta)))
        np.testing.assert_allclose(ours.prepare("inverse", factor), torch.cholesky_inverse(tf)[0, 0])
        report(f"inverse {n}", ours.race(partial(torch.cholesky_inverse, tf)))
        if n <= 500:
            np.testing.assert_allclose(ours.prepare("eigen", a), np.linalg.eigvalsh(a)[-1])
            report(f"eigenpairs {n}", ours.race(partial(np.linalg.eigh, a), partial(torch.linalg.eigh, ta)))
    for n, width in ((2000, 200), (1222, 384), (100, 10000), (20000, 30)):
        x = rng.normal(size=(n, 30)) / np.arange(1, 31) @ rng.normal(size=(30, width)) + 0.01 * rng.random((n, width))
        np.testing.assert_allclose(ours.prepare("pca", x, k=12), PCA(12).fit(x).explained_variance_[0])
        report(f"PCA, 12 of {n} x {width}", ours.race(partial(PCA(12).fit, x)))


if __name__ == "__main__":
    with started(__doc__) as side:
        if side.options.threads == 1:  # a product runs on its caller's thread
            products(side)
        factorizations(side)
