"""Reading airfoil files and tables."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from ..case import Case, Peer
from ..inputs import Array, Setting, airfoils


def write_airfoil(path: Path, xy: Array) -> Path:
    np.savetxt(path, xy, "%.7f", header="A section", comments="")
    return path


def write_table(setting: Setting, megabytes: float, style: str) -> Path:
    block, path = io.BytesIO(), setting.path(".csv")
    np.savetxt(block, setting.rng.normal(size=(101, 53)), style, ",")
    path.write_bytes(block.getvalue() * round(1e6 * megabytes / block.tell()))
    return path


def reading(subject: str, operation: str, path: Path, **more: object) -> Case:
    return Case(subject, "read", operation, path=path, command=["inspect", path], **more)


def cases(setting: Setting) -> Iterator[Case]:
    for points in setting.pick([61], [2_001]):
        path = write_airfoil(setting.path(".dat"), airfoils(1, points)[0])
        unlike = "the peer only parses; we also order the points and find the chord"
        peer = Peer("numpy.loadtxt", partial(partial, np.loadtxt, path, skiprows=1), unlike, None)
        yield reading(f"An airfoil of {points:,} points", "read_airfoil", path, room=2 * points, peers=[peer])
    for count in setting.pick([], [2_003]):
        folder = setting.path("")
        folder.mkdir()
        for i, xy in enumerate(airfoils(count, 121)):
            write_airfoil(folder / f"{i}.dat", xy)
        yield reading(f"A folder of {count:,} airfoils", "read_data", folder, limit=1)
    for megabytes, style in setting.pick([(0.1, "%.6f")], [(100, "%.6f"), (100, "%.18e")]):
        path = write_table(setting, megabytes, style)
        peer = Peer("numpy.loadtxt", partial(partial, np.loadtxt, path, delimiter=","), target=1)
        yield reading(f"A table of {megabytes} MB, `{style}`", "read_data", path, peers=[peer])
