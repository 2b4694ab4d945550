"""SU2's own design variables, with the calls of a latentopt model, for comparison."""

import numpy as np


class HicksHenne:
    """Bumps sin(pi x^(log 0.5 / log peak))^3, half on each surface, each as high as `reach` at a face of the box."""

    def __init__(self, wall: np.ndarray, count: int, reach: float) -> None:
        self.wall, self.start = wall, np.full(count, 0.5)
        self.peaks = np.linspace(0, 1, count // 2 + 2)[1:-1]
        x, y = wall[:, :1], wall[:, 1:]
        bumps = 2 * reach * np.sin(np.pi * x ** (np.log(0.5) / np.log(self.peaks))) ** 3
        self.basis = np.hstack([bumps * (y > 0), -bumps * (y < 0)])

    def decode(self, z: np.ndarray) -> np.ndarray:
        return self.wall + np.outer(self.basis @ (z - self.start), [0, 1])

    def jacobian(self, z: np.ndarray) -> np.ndarray:
        return np.stack([0 * self.basis, self.basis], axis=1)

    def vjp(self, z: np.ndarray, sensitivity: np.ndarray) -> np.ndarray:
        return sensitivity[:, 1] @ self.basis
