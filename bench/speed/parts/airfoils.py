"""The built-in model, the models made from it, and training beside the yardstick's PyTorch recipes."""

import importlib
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
import torch

import latentopt as lo

from ..case import Case, Peer
from ..host import environment
from ..inputs import Array, Setting, airfoils, size
from .kinds import batch, derivatives, flags


def baseline(yardstick: Path) -> ModuleType:
    sys.path.append(str(yardstick))
    return importlib.import_module("torch_baseline")


def generators(yardstick: Path | None, z: Array) -> list[Peer]:
    """The yardstick's airfoil generator in both precisions."""

    def prepare(dtype: torch.dtype) -> partial:
        theirs = baseline(yardstick)
        mean = theirs.ordinates(lo.airfoil.naca(0.02, 0.4, 0.12))
        generator = theirs.AirfoilGenerator(z.shape[1], mean).to(dtype).requires_grad_(False)
        # Module.to misses the tensors that are plain attributes.
        vars(generator).update({name: t.to(dtype) for name, t in vars(generator).items() if torch.is_tensor(t)})
        return partial(generator, torch.from_numpy(z).to(dtype))

    double = Peer("yardstick", partial(prepare, torch.float64), target=10 if len(z) == 1 else 2)
    return [double, Peer("float32", partial(prepare, torch.float32), target=None)] if yardstick else []


def saved_builtin(setting: Setting) -> tuple[lo.Model, Path]:
    model, path = lo.load(), setting.path(".lopt")
    model.save(path)
    return model, path


def builtin(setting: Setting) -> Iterator[Case]:
    model, path = saved_builtin(setting)
    d, case = model.latent_dim, partial(Case, "Built-in", model=path)
    alone = partial(subprocess.check_call, [sys.executable, "-c", "import numpy"], env=environment(1))
    numpy = Peer("NumPy", lambda: alone, "the peer is Python's start with NumPy alone", None)
    yield case("start Python and load", "start", hosts=["Python"], threads=[1], peers=[numpy])
    yield case("a call with no work", "idle", x=setting.store(np.zeros((1, d))), threads=[1], limit=200e-9)

    def peers(operation: str, z: Array) -> list[Peer]:
        return generators(setting.yardstick, z) if operation == "decode" else []

    yield from derivatives(setting, "Built-in", path, d, model.shape, peers)
    for count in setting.pick([11, 101], [1_009, 10_007]):
        z = setting.rng.random((count, d))
        yield batch(setting, "Built-in", f"decode {count:,}", path, z, model.size, peers("decode", z))
    for points in setting.pick([61, 151], [1_001]):
        x = setting.store(airfoils(1, points))
        yield case(f"encode {points:,} points", "encode", x=x, room=d, command=["encode", x], limit=1e-3)


def derived(setting: Setting) -> Iterator[Case]:
    """Models around a design and on a mesh."""
    model, path = saved_builtin(setting)
    sizes = setting.pick([("around", 151), ("embed", 307)], [("around", 2_001), ("embed", 100_003)])
    for operation, points in sizes:
        made, xy = setting.path(".lopt"), airfoils(1, points)
        subject = f"{'Around a design' if operation == 'around' else 'Mesh'}, {size(points, 2)}"
        x = setting.store(xy if operation == "around" else setting.rng.permutation(xy[0]))
        yield Case(subject, operation, operation, path, x, keep=made)
        yield from derivatives(setting, subject, made, model.latent_dim, (points, 2), limit=10e-3)


def paper(setting: Setting) -> Iterator[Case]:
    """Default training on the first paper's airfoils, which lie beside the yardstick."""
    if not setting.yardstick or "large" not in setting.sizes:
        return
    theirs, data = baseline(setting.yardstick), setting.yardstick.parent / "data/uiuc-paper/train.npy"
    contours = np.load(data)
    for kind, latent_dim, as_row in ("airfoil", 12, theirs.ordinates), ("bezier", 13, np.ravel):
        train = partial(theirs.train, kind, np.array([as_row(xy) for xy in contours]), latent_dim)
        peer = Peer("yardstick", lambda train=train: train, target=3 if kind == "airfoil" else 2)
        subject, options = f"`{kind}`, the paper's {size(*contours.shape[:2])}, {latent_dim}", {"kind": kind}
        command = ["train", data, *flags(options), "-o", setting.path(".lopt")]
        yield Case(subject, "train", "train", x=data, options=options, peers=[peer], command=command)
