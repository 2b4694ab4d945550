"""The estimate of dimension, the Sinkhorn divergence, and the kernels below everything."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from sklearn.neighbors import NearestNeighbors

from ..case import Case, Peer
from ..inputs import Array, Setting, airfoils, size
from ..peers import transport

# Type, rows, depth, columns, and which factor is a transposed view: the shapes of training, decoding and the search.
PRODUCTS = [
    ("float32", 128, 128, 128, ""),
    ("float32", 128, 128, 128, "x"),
    ("float32", 128, 128, 128, "y"),
    ("float32", 64, 12, 128, ""),
    ("float32", 64, 128, 12, "y"),
    ("float32", 128, 128, 56, ""),
    ("float32", 128, 56, 128, "y"),
    ("float32", 32, 128, 128, "x"),
    ("float64", 1, 128, 128, ""),
    ("float64", 1, 600, 600, ""),
    ("float64", 600, 600, 1, ""),
    ("float64", 256, 128, 386, ""),
    ("float64", 300, 14, 300, "y"),
    ("float64", 600, 384, 600, "y"),
    ("float64", 200, 2000, 200, "x"),
    ("float64", 1500, 1500, 1500, ""),
]


def dimension(setting: Setting) -> Iterator[Case]:
    def search(rows: Array) -> object:
        return NearestNeighbors(n_neighbors=10).fit(rows).kneighbors()

    makers = {
        "Airfoils": lambda count, width: airfoils(count, width // 2).reshape(count, width),
        "Noise": lambda *shape: setting.rng.normal(size=shape),
        "A cube": lambda *shape: setting.rng.random(shape),
    }
    small = [("A cube", 503, 2), ("Airfoils", 1_201, 386), ("Noise", 1_201, 386)]
    large = [("Airfoils", 12_007, 386), ("A cube", 50_021, 3), ("A cube", 5_003, 13), ("Noise", 503, 10_000)]
    for name, count, width in setting.pick(small, large):
        rows = makers[name](count, width)
        x, peer = setting.store(rows), Peer("scikit-learn", partial(partial, search, rows))
        case = partial(Case, f"{name}, {size(count, width)}", operation="dimension", x=x)
        yield case(name="`mle`", peers=[peer], command=["estimate", x], note="the peer only finds the neighbours")
        for method in ("twonn", "geomle") if name == "Airfoils" else ():
            yield case(name=f"`{method}`", options={"method": method}, command=["estimate", x, "--method", method])


def sinkhorn(setting: Setting) -> Iterator[Case]:
    """POT runs at its loosest tolerance within 1e-6 of the truth, and GeomLoss at its default, whatever its error."""
    small = [("Squares", 401, "squared", 0.1), ("Squares", 401, "squared", 0.003), ("Squares", 401, "l1", 0.1)]
    airfoil_costs = ("l1", 5), ("l2", 0.5), ("l2", 0.05), ("squared", 0.05)
    large = [*(("Airfoils", 601, *cost) for cost in airfoil_costs), ("Squares", 2_003, "squared", 0.1)]
    for name, count, cost, epsilon in setting.pick(small, large):
        if name == "Squares":
            x, y = setting.rng.random((count, 2)), setting.rng.random((count - 4, 2)) ** 1.5
        else:
            x, y = np.split(airfoils(2 * count - 4, 193).reshape(-1, 386), [count])
        pot, geomloss = (partial(peer, x, y, cost, epsilon) for peer in (transport.pot, transport.geomloss))
        truth = pot()
        tolerance, _ = transport.loosest(pot, 10.0 ** -np.arange(2, 10), truth)
        error = abs(geomloss(0.5) / truth - 1)
        rough = {"unlike": f"GeomLoss is off by {error:.0e}", "target": None} if error > 1e-6 else {}
        peers = [
            Peer("POT", partial(partial, pot, tolerance)),
            Peer("GeomLoss", partial(partial, geomloss, 0.5), **rough),
        ]
        case = partial(Case, f"{name}, {size(*x.shape)}", x=setting.store(x), y=setting.store(y), peers=peers)
        yield case(f"`{cost}`, {epsilon}", "sinkhorn", options={"cost": cost, "regularization": epsilon}, expect=truth)


def libraries(numpy: Callable[[], object] | None, pytorch: Callable[[], object], target: float | None) -> list[Peer]:
    calls = {"NumPy": numpy, "PyTorch": pytorch}
    return [Peer(name, lambda call=call: call, target=target) for name, call in calls.items() if call]


def products(setting: Setting) -> Iterator[Case]:
    """A product runs on its caller's thread."""
    for kind, m, k, n, transposed in setting.pick(PRODUCTS[:-1], PRODUCTS[-1:]):
        a = setting.rng.random((m, k)).astype(kind, order="F" if transposed == "x" else "C")
        b = setting.rng.random((k, n)).astype(kind, order="F" if transposed == "y" else "C")
        c = a @ b
        ta, tb, tc = map(torch.from_numpy, (a, b, c))
        peers = libraries(partial(np.matmul, a, b, out=c), partial(torch.mm, ta, tb, out=tc), 0.7)
        x, y = setting.store(a.T if transposed == "x" else a), setting.store(b.T if transposed == "y" else b)
        name = size(m, k, n) + {"": "", "x": ", AᵀB", "y": ", ABᵀ"}[transposed]
        case = partial(Case, kind, name, kind, x=x, y=y, hosts=["Go"], threads=[1], peers=peers)
        yield case(options={"transposed": transposed or "none"}, expect=float(c[0, 0]))


def factorizations(setting: Setting) -> Iterator[Case]:
    """The peers are inside LAPACK, so there is no target."""
    for n in setting.pick([31, 101], [503, 2_003]):
        root = setting.rng.normal(size=(n, n))
        a = root @ root.T + n * np.eye(n)
        factor = np.linalg.cholesky(a)
        ta, tf, x = torch.from_numpy(a), torch.from_numpy(factor), setting.store(a)
        case = partial(Case, size(n, n), hosts=["Go"])
        peers = libraries(partial(np.linalg.cholesky, a), partial(torch.linalg.cholesky, ta), None)
        yield case("Cholesky", "cholesky", x=x, peers=peers, expect=factor[-1, -1])
        peers, corner = libraries(None, partial(torch.cholesky_inverse, tf), None), torch.cholesky_inverse(tf)[0, 0]
        yield case("inverse", "inverse", x=setting.store(factor), peers=peers, expect=float(corner))
        if n < 1_000:
            peers = libraries(partial(np.linalg.eigh, a), partial(torch.linalg.eigh, ta), None)
            yield case("eigenpairs", "eigen", x=x, peers=peers, expect=np.linalg.eigvalsh(a)[-1])
