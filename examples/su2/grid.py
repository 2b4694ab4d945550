"""An O-grid of quadrilaterals round NACA 0012, in SU2's format."""

from pathlib import Path

import numpy as np

FARFIELD = 40  # chords


def o_grid(around: int, layers: int) -> np.ndarray:
    """Nodes of shape (layers + 1, around, 2). Layer 0 is the wall, from the tail over the upper surface.

    The Karman-Trefftz map (z - tail) / (z - nose) = ((w - 1) / (w + 1))^n opens the section into a near-circle
    in w. Scaled copies of that, mapped back, are the layers, and their cells are nearly rectangular.
    """
    x = (1 + np.cos(np.linspace(0, np.pi, around // 2 + 1))) / 2
    y = 0.6 * (0.2969 * np.sqrt(x) - 0.1260 * x - 0.3516 * x**2 + 0.2843 * x**3 - 0.1036 * x**4)  # a closed tail
    y[0] = 0
    nose, n = 0.008, 1.91  # half the nose radius; 2 less the tail's angle over pi
    ratio = (x + 1j * y - 1) / (x + 1j * y - nose)
    root = np.abs(ratio) ** (1 / n) * np.exp(1j * np.abs(np.angle(ratio)) / n)
    circle = (1 + root) / (1 - root)

    # Cells are square at the wall, and grow longer outward.
    t, first, last = np.linspace(0, 1, layers + 1)[:, None], 2 * np.pi * layers / around, np.log(4 * FARFIELD)
    w = circle * np.exp(first * t + (last - first) * t**3)
    power = ((w - 1) / (w + 1)) ** n
    upper = (1 - nose * power) / (1 - power)
    upper[0] = x + 1j * y
    upper[:, [0, -1]] = upper[:, [0, -1]].real
    z = np.hstack([upper, upper[:, -2:0:-1].conj()])
    return np.stack([z.real, z.imag], axis=-1)


def write_su2(path: Path, nodes: np.ndarray) -> None:
    rows, around, _ = nodes.shape
    index = np.arange(rows * around).reshape(rows, around)
    after = np.roll(index, -1, axis=1)
    cells = np.stack([index[:-1], index[1:], after[1:], after[:-1]], axis=-1).reshape(-1, 4)
    with open(path, "w") as file:
        file.write(f"NDIME= 2\nNELEM= {len(cells)}\n")
        np.savetxt(file, cells, "9 %d %d %d %d")
        file.write(f"NPOIN= {index.size}\n")
        np.savetxt(file, nodes.reshape(-1, 2), "%.17g")
        file.write("NMARK= 2\n")
        for marker, row in ("airfoil", 0), ("farfield", -1):
            file.write(f"MARKER_TAG= {marker}\nMARKER_ELEMS= {around}\n")
            np.savetxt(file, np.c_[index[row], after[row]], "3 %d %d")
