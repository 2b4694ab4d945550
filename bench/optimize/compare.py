"""Print the stored traces side by side, as Markdown. A comparison uses only the runs that all its optimizers have.

python compare.py
"""

import numpy as np
import traces
from problems import BBOB, BUDGET, CONSTRAINED, TWO_OBJECTIVES
from scipy.stats import rankdata

NAMES = ["latentopt", "optuna", "egobox", "botorch"]
RUNS = {who: traces.read(who) for who in NAMES}


def row(*cells: object) -> None:
    """Print one row of a table."""
    print("|", " | ".join(f"{cell:.5g}" if isinstance(cell, float) else str(cell) for cell in cells), "|")


def head(*cells: str) -> None:
    """Start a table."""
    print()
    row(*cells)
    row(*["---"] * len(cells))


def level(values: np.ndarray, name: str) -> np.ndarray:
    """Round values so that a solved problem is a tie: to 1e-8 above the least for bbob, else to six digits."""
    return np.maximum(values, 1e-8) if name in BBOB else np.array([float(f"{v:.6g}") for v in values])


def ranks(title: str, problems: list[str], who: list[str]) -> None:
    """Print the mean ranks after all calls, and how often latentopt has the best peer's final value after half."""
    keys = [key for key in RUNS[who[0]] if key[0] in problems and all(key in RUNS[w] for w in who)]
    if not keys:
        return
    finals = [level(np.array([RUNS[w][key][-1] for w in who]), key[0]) for key in keys]
    halves = [level(RUNS[who[0]][key][[BUDGET // 2 - 1]], key[0])[0] for key in keys]
    mean = dict(zip(who, rankdata(finals, axis=1).mean(0).round(2), strict=True))
    reached = sum(half <= final[1:].min() for half, final in zip(halves, finals, strict=True))
    row(title, len(keys), *(mean.get(w, "") for w in NAMES), reached)


def median(who: str, name: str, calls: int) -> str:
    """Give the median over the stored runs, and their count."""
    values = [best[calls - 1] for key, best in RUNS[who].items() if key[0] == name]
    return f"{np.median(values):.6g} ({len(values)})" if values else ""


def airfoil_rows() -> None:
    """Print the median confirmed lift-to-drag, and the share of failed calls."""
    head("Task", "Optimizer", "Seeds", "25 calls", "50", "100", "Failed")
    for name in sorted({r["problem"] for r in traces.records("latentopt") if "failed" in r}):
        for who in NAMES:
            if records := [r for r in traces.records(who) if r["problem"] == name]:
                calls = records[0].get("calls", BUDGET)
                best = -np.median([RUNS[who][name, r["instance"]] for r in records], axis=0)
                scores = [f"{best[n - 1]:.1f}" if n <= calls else "" for n in (25, 50, BUDGET)]
                row(name, who, len(records), *scores, f"{np.mean([r['failed'] for r in records]) / calls:.1%}")


if __name__ == "__main__":
    airfoil_rows()
    head("Mean rank", "Runs", *NAMES, "Best peer's final value reached in 50 calls")
    for count in (2, 3, 4):
        ranks("bbob", BBOB, NAMES[:count])
        ranks("constrained", list(CONSTRAINED), NAMES[:count])
    head("Median (runs); minus the hypervolume for two objectives", "latentopt at 50", *NAMES)
    for name in [*BBOB, *CONSTRAINED, *TWO_OBJECTIVES, "lift-drag"]:
        row(name, median("latentopt", name, BUDGET // 2), *(median(who, name, BUDGET) for who in NAMES))
