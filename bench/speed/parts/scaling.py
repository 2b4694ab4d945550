"""Ten times the input, from Go on one thread. Each pair states the growth that its method requires."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ..case import Case
from ..inputs import Setting, airfoils, sheet, size
from . import files, runs
from .airfoils import saved_builtin
from .kinds import KINDS, designs

LINEAR, SORTING, SQUARE, CUBE = 10, 13, 100, 1000


def pair(make: Callable[[int], Case], base: int, time: float = LINEAR, memory: float = LINEAR) -> Iterator[Case]:
    for count, growth in (base, None), (10 * base, (time, memory)):
        yield replace(make(count), hosts=["Go"], threads=[1], command=(), growth=growth)


def training(setting: Setting) -> Iterator[Case]:
    def train(kind: str, count: int, width: int) -> Case:
        options = {"kind": kind, "latent_dim": 7}
        options |= {"gamma": 0.5 / width, "ridge": 0.01} if kind == "kpca" else {} if kind == "pca" else {"steps": 51}
        data = setting.store(designs(kind, count, width))
        return Case(f"`{kind}` {size(count, width)}", "train", "train", x=data, options=options)

    for kind in KINDS:
        if kind == "kpca":  # below the 2,000 rows that it keeps
            yield from pair(partial(train, kind, width=37), 151, CUBE, SQUARE)
        else:
            yield from pair(partial(train, kind, width=37), 1_201)
        if kind not in ("airfoil", "bezier"):
            yield from pair(partial(train, kind, 307), 997)


def cases(setting: Setting) -> Iterator[Case]:
    if "large" not in setting.sizes:
        return
    model, path = saved_builtin(setting)
    store, random = setting.store, setting.rng.random

    def decode(count: int) -> Case:
        z = store(random((count, model.latent_dim)))
        return Case(f"Built-in, {count:,} points", "decode", "decode", path, z, room=count * model.size)

    def encode(points: int) -> Case:
        x = store(airfoils(1, points))
        return Case(f"Built-in, {size(points, 2)}", "encode", "encode", path, x, room=model.latent_dim)

    def embed(nodes: int) -> Case:
        x = store(setting.rng.permutation(airfoils(1, nodes)[0]))
        return Case(f"Mesh, {size(nodes, 2)}", "embed", "embed", path, x)

    def estimate(count: int) -> Case:
        return Case(f"A sheet, {size(count, 5)}", "`mle`", "dimension", x=store(sheet(count, 5)))

    def sinkhorn(count: int) -> Case:
        x, y = store(random((count, 2))), store(random((count, 2)) ** 1.5)
        return Case(f"Squares, {size(count, 2)}", "Sinkhorn", "sinkhorn", x=x, y=y)

    def frontier(count: int) -> Case:
        x, y = map(store, runs.results(setting, count, 31))
        return Case(f"{count:,} results", "frontier", "frontier", x=x, y=y)

    def ask(count: int) -> Case:
        x, y = map(store, runs.history(setting, count, 7))
        return Case(f"{size(count, 7)} results", "ask and tell", "ask", x=x, y=y, steps=6)

    def read(megabytes: int) -> Case:
        return files.reading(f"A table of {megabytes} MB", "read_data", files.write_table(setting, megabytes, "%.6f"))

    yield from training(setting)
    yield from pair(decode, 2_003)
    yield from pair(encode, 211)
    yield from pair(embed, 10_007, SORTING)
    yield from pair(estimate, 10_007, SORTING)
    yield from pair(sinkhorn, 307, SQUARE, SQUARE)
    yield from pair(frontier, 100_003, SORTING)
    yield from pair(ask, 101, CUBE, SQUARE)
    yield from pair(read, 5)
