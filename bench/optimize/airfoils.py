"""The airfoil tasks. Each call is real XFOIL under the protocol of the yardstick, which must be on the path."""

from pathlib import Path

import geometry
import numpy as np
import tasks
import xfoil
from problems import BUDGET, Problem

# Reynolds number, Mach number, angle of attack, least thickness, least moment coefficient
CONDITIONS = {
    "drone": tasks.Task(2e5, 0.05, 5.0, 0.08, None),
    "turbine": tasks.Task(3e6, 0.15, 6.0, 0.21, -0.15),
    "flying-wing": tasks.Task(5e5, 0.05, 5.0, 0.09, -0.02),
    "tourer": tasks.Task(6e6, 0.25, 2.0, 0.15, -0.08),
}
LIFT_DRAG_REFERENCE = (0.0, 2.0)


def scored(run: tasks.Run) -> tuple[list[float], dict[str, object]]:
    """Give minus the confirmed lift-to-drag as a trace that changes at 25, 50 and 100 calls, and the run's counts."""
    best = np.full(BUDGET, np.inf)
    for calls in (25, 50, BUDGET):
        if calls <= run.calls:
            best[calls - 1 :] = -run.score(calls)
    return best.tolist(), {"calls": run.calls, "failed": run.failed}


def lift_drag(xy: np.ndarray) -> list[float]:
    """Give minus the lift and the drag in hundredths, or NaN."""
    polar = xfoil.analyze(xy, 1e6, 0.1, 4.0)
    return [np.nan, np.nan] if polar is None else [-polar.cl, 100 * polar.cd]


def lift_drag_on_modes() -> Problem:
    """Pose lift against drag on the yardstick's box of ten PCA modes. A failed run is told the reference point."""
    data = np.load(Path(tasks.__file__).parents[1] / "data/uiuc-paper/train.npy")
    rows = np.array([geometry.ordinates(a) for a in data])
    mean = rows.mean(0)
    modes = np.linalg.svd(rows - mean, full_matrices=False)[2][:10]
    bounds = np.percentile((rows - mean) @ modes.T, [0.5, 99.5], axis=0).T

    def formula(scores: np.ndarray) -> list[float]:
        values = lift_drag(geometry.contours((mean + scores @ modes)[None])[0])
        return list(LIFT_DRAG_REFERENCE) if np.isnan(values[0]) else values

    return Problem(formula, bounds.tolist(), reference=LIFT_DRAG_REFERENCE)
