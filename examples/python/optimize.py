"""Optimizes an airfoil on the built-in model. Thin-airfoil theory stands in for a flow solver."""

import numpy as np

import latentopt as lo

ANGLE = np.linspace(0, np.pi, 61)
STATIONS = (1 - np.cos(ANGLE)) / 2
MIDDLE, WIDTH = (ANGLE[1:] + ANGLE[:-1]) / 2, ANGLE[1]


def solve(xy: np.ndarray) -> tuple[float, float, float]:
    """Lift and moment at zero incidence from the slope of the camber line, and drag from a form factor."""
    upper, lower = lo.airfoil.ordinates(xy, STATIONS)
    slope, thickness = np.diff(upper + lower) / 2 / np.diff(STATIONS), np.max(upper - lower)
    lift = 2 * slope @ (np.cos(MIDDLE) - 1) * WIDTH
    moment = slope @ (np.cos(2 * MIDDLE) - np.cos(MIDDLE)) * WIDTH / 2
    return lift, 0.006 * (1 + 2 * thickness + 60 * thickness**4) + 0.01 * lift**2, moment


result = lo.minimize(
    solve,
    lo.load(),
    maxfev=50,
    outputs=["lift", "drag", "moment"],
    objective="lift/drag",
    maximize=True,
    subject_to="moment >= -0.1",
    min_thickness=0.12,
)
print(f"best lift-to-drag after {result.nfev} runs: {result.fun:.1f}")
