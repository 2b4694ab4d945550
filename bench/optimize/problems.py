"""The plain-box problems. Each maps a point of the unit box to its objectives, then its constraints (<= 0 holds)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cocoex
import numpy as np

BUDGET = 100
Formula = Callable[[np.ndarray], Sequence[float]]


@dataclass(frozen=True)
class Problem:
    """A formula on a box. Two-objective problems carry the reference point of their hypervolume."""

    formula: Formula
    bounds: Sequence[tuple[float, float]]
    constraints: int = 0
    reference: tuple[float, float] | None = None

    @property
    def dim(self) -> int:
        """The count of variables."""
        return len(self.bounds)

    @property
    def objectives(self) -> int:
        """One or two."""
        return 1 if self.reference is None else 2

    def __call__(self, u: np.ndarray) -> np.ndarray:
        """Evaluate a point of the unit box."""
        low, high = np.transpose(self.bounds)
        return np.array(self.formula(low + np.clip(u, 0, 1) * (high - low)), dtype=float)

    def trace(self, rows: np.ndarray) -> list[float]:
        """Give the best feasible value, or minus the hypervolume, after each call."""
        rows = np.asarray(rows)[:BUDGET]
        if self.reference is None:
            values = np.where((rows[:, 1:] <= 0).all(axis=1), rows[:, 0], np.inf)
            best = np.minimum.accumulate(values).tolist()
        else:
            best = [-hypervolume(rows[: n + 1], self.reference) for n in range(len(rows))]
        return best + best[-1:] * (BUDGET - len(best))


def hypervolume(rows: np.ndarray, reference: tuple[float, float]) -> float:
    """Give the area that the rows dominate below the reference point."""
    area, level = 0.0, reference[1]
    for first, second in sorted(map(tuple, rows)):
        if first < reference[0] and second < level:
            area += (reference[0] - first) * (level - second)
            level = second
    return float(area)


def g04(x: np.ndarray) -> list[float]:
    """Himmelblau's problem, of the CEC 2006 set like the other g's. Least value -30665.54."""
    a, b, c, d, e = x
    u = 85.334407 + 0.0056858 * b * e + 0.0006262 * a * d - 0.0022053 * c * e
    v = 80.51249 + 0.0071317 * b * e + 0.0029955 * a * b + 0.0021813 * c**2
    w = 9.300961 + 0.0047026 * c * e + 0.0012547 * a * c + 0.0019085 * c * d
    cost = 5.3578547 * c**2 + 0.8356891 * a * e + 37.293239 * a - 40792.141
    return [cost, u - 92, -u, v - 110, 90 - v, w - 25, 20 - w]


def g06(x: np.ndarray) -> list[float]:
    """Evaluate a cubic on a thin crescent. Least value -6961.81."""
    a, b = x
    return [(a - 10) ** 3 + (b - 20) ** 3, 100 - (a - 5) ** 2 - (b - 5) ** 2, (a - 6) ** 2 + (b - 5) ** 2 - 82.81]


def g09(x: np.ndarray) -> list[float]:
    """Evaluate a polynomial of degree six. Least value 680.63."""
    a, b, c, d, e, f, g = x
    cost = (a - 10) ** 2 + 5 * (b - 12) ** 2 + c**4 + 3 * (d - 11) ** 2 + 10 * e**6 + 7 * f**2 + g**4
    return [
        cost - 4 * f * g - 10 * f - 8 * g,
        2 * a**2 + 3 * b**4 + c + 4 * d**2 + 5 * e - 127,
        7 * a + 3 * b + 10 * c**2 + d - e - 282,
        23 * a + b**2 + 6 * f**2 - 8 * g - 196,
        4 * a**2 + b**2 - 3 * a * b + 2 * c**2 + 5 * f - 11 * g,
    ]


def gramacy(x: np.ndarray) -> list[float]:
    """Evaluate the toy problem of Gramacy and others. Least value 0.5998."""
    a, b = x
    return [a + b, 1.5 - a - 2 * b - 0.5 * np.sin(2 * np.pi * (a**2 - 2 * b)), a**2 + b**2 - 1.5]


def spring(x: np.ndarray) -> list[float]:
    """Weigh a tension spring. Least value 0.012665."""
    wire, coil, turns = x
    shear = (4 * coil**2 - wire * coil) / (12566 * (coil * wire**3 - wire**4) + 1e-12) + 1 / (5108 * wire**2)
    return [
        (turns + 2) * coil * wire**2,
        1 - coil**3 * turns / (71785 * wire**4),
        shear - 1,
        1 - 140.45 * wire / (coil**2 * turns),
        (coil + wire) / 1.5 - 1,
    ]


def vessel(x: np.ndarray) -> list[float]:
    """Price a pressure vessel with continuous wall thicknesses. Least value 5885.33."""
    shell, head, radius, length = x
    cost = 0.6224 * shell * radius * length + 1.7781 * head * radius**2 + shell**2 * (3.1661 * length + 19.84 * radius)
    volume = np.pi * radius**2 * (length + 4 / 3 * radius)
    return [cost, 0.0193 * radius - shell, 0.00954 * radius - head, 1296000 - volume]


def zdt(number: int) -> Formula:
    """Give ZDT 1 (a convex front), 2 (concave) or 3 (in pieces)."""

    def formula(x: np.ndarray) -> list[float]:
        g = 1 + 9 * x[1:].mean()
        r = x[0] / g
        return [x[0], g * (1 - (np.sqrt(r), r**2, np.sqrt(r) + r * np.sin(10 * np.pi * x[0]))[number - 1])]

    return formula


def dtlz2(x: np.ndarray) -> list[float]:
    """Evaluate DTLZ 2, whose front is a quarter circle."""
    radius = 1 + ((x[1:] - 0.5) ** 2).sum()
    return [radius * np.cos(x[0] * np.pi / 2), radius * np.sin(x[0] * np.pi / 2)]


CONSTRAINED = {
    "gramacy": Problem(gramacy, [(0, 1)] * 2, 2),
    "vessel": Problem(vessel, [(0.0625, 6.1875)] * 2 + [(10, 200)] * 2, 3),
    "g09": Problem(g09, [(-10, 10)] * 7, 4),
    "spring": Problem(spring, [(0.05, 2), (0.25, 1.3), (2, 15)], 4),
    "g06": Problem(g06, [(13, 100), (0, 100)], 2),
    "g04": Problem(g04, [(78, 102), (33, 45)] + [(27, 45)] * 3, 6),
}
TWO_OBJECTIVES = {
    **{f"zdt{i}": Problem(zdt(i), [(0, 1)] * 6, reference=(1.1, 1.1)) for i in (1, 2, 3)},
    "dtlz2": Problem(dtlz2, [(0, 1)] * 6, reference=(1.1, 1.1)),
}
BBOB = [f"f{i}" for i in range(1, 25)]


def problem(name: str, instance: int) -> Problem:
    """Give a problem by name. A bbob function has its least value moved to 0; the others have one instance."""
    if name not in BBOB:
        return {**CONSTRAINED, **TWO_OBJECTIVES}[name]
    function = cocoex.BareProblem("bbob", int(name[1:]), 8, instance)
    least = function.best_value()
    return Problem(lambda x: [function(x) - least], [(-5, 5)] * 8)
