"""Seeded inputs, and the folder in which the drivers find them."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

import latentopt as lo

Array = NDArray[np.float64]


@dataclass
class Setting:
    """What a part makes its cases from."""

    folder: Path  # empty, and removed after the part
    sizes: list[str]  # of "small" and "large"
    yardstick: Path | None
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))
    names: itertools.count = field(default_factory=itertools.count)

    def path(self, suffix: str) -> Path:
        return self.folder / f"{next(self.names)}{suffix}"

    def store(self, array: ArrayLike) -> Path:
        path = self.path(".npy")
        np.save(path, np.ascontiguousarray(array, float))
        return path

    def pick(self, small: list, large: list) -> list:
        return small * ("small" in self.sizes) + large * ("large" in self.sizes)


def airfoils(count: int, points: int) -> Array:
    """Four-digit sections, each bent by its own sum of twelve sines."""
    rng = np.random.default_rng(count)
    sections = rng.uniform([0, 0.25, 0.06], [0.07, 0.6, 0.2], (count, 3))
    xy = np.array([lo.airfoil.naca(*section, points=points) for section in sections])
    for wave in range(1, 13):
        xy[..., 1] += rng.normal(0, 0.005 / wave**2, (count, 1)) * np.sin(np.pi * wave * xy[..., 0])
    return xy


def sheet(count: int, width: int, pieces: int = 1) -> Array:
    """Rows near a curved sheet of up to six dimensions, in columns of unlike units."""
    rng = np.random.default_rng(count)
    hidden = min(width - 1, 6)
    rows = np.tanh(rng.random((count, hidden)) @ rng.normal(size=(hidden, width)))
    rows += 3 * (np.arange(count) % pieces)[:, None] + 0.002 * rng.random(rows.shape)
    return rows * rng.lognormal(size=width)


def size(*lengths: int) -> str:
    return " \N{MULTIPLICATION SIGN} ".join(f"{length:,}" for length in lengths)


def ripples(x: Array) -> float:
    """An objective: a bowl with ripples."""
    return float(((x - 0.3) ** 2).sum() + 0.1 * np.sin(9 * x * np.roll(x, 1)).sum())
