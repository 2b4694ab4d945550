"""Times every operation from Go, C, Fortran, Python and the command line, beside its peers, and ranks the gaps.

Each part's table is printed as it ends, and then the summary. They are also written to BUILD/bench, as all.md and
summary.md. The exit status is 1 if a case failed; a missed target is no failure.
"""

import argparse
import platform
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

from . import report
from .case import Case, Result
from .inputs import Setting
from .measure import Bench
from .parts import airfoils, files, kinds, numerics, runs, scaling

Part = Callable[[Setting], Iterator[Case]]
PARTS: dict[str, Part] = {
    "builtin": airfoils.builtin,
    **{kind: partial(kinds.cases, kind) for kind in kinds.KINDS},
    "derived": airfoils.derived,
    "conditional": runs.conditional,
    "ask": runs.ask,
    "frontier": runs.frontier,
    "dimension": numerics.dimension,
    "sinkhorn": numerics.sinkhorn,
    "files": files.cases,
    "products": numerics.products,
    "factorizations": numerics.factorizations,
    "scaling": scaling.cases,
    "paper": airfoils.paper,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("make bench BENCH=", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--size", choices=["small", "large"], help="only these inputs")
    parser.add_argument("--long", type=float, default=1, help="seconds from which a call is run once, from Go alone")
    parser.add_argument("--cpu-time", action="store_true", help="processor time on one thread, for a busy machine")
    parser.add_argument("--yardstick", type=Path, help="the folder of the PyTorch baselines")
    parser.add_argument("--build", type=Path, default=Path("build"))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part {', '.join(unknown)}; there are {', '.join(PARTS)}")
    return options


def heading(options: argparse.Namespace) -> str:
    processor = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0].strip(": \t")
    names = "numpy", "torch", "scikit-learn", "pot", "geomloss", "optuna", "botorch", "egobox"
    peers = ", ".join(f"{name} {version(name)}" for name in names)
    text = f"{processor or platform.machine()}; Python {platform.python_version()}, {peers}.\n\n{report.LEGEND}"
    if options.cpu_time:
        text += "The times are processor time, on one thread.\n\n"
    if not options.yardstick:
        text += "With no YARDSTICK, the part `paper` and the built-in model's peer are left out.\n\n"
    return text


def run(bench: Bench, name: str, cases: Iterator[Case], failures: list[str]) -> Iterator[Result]:
    """A failed case costs only itself, and those that need its model."""
    try:
        for case in cases:
            try:
                yield bench.measure(case)
            except Exception:
                failures.append(f"{case.subject}: {case.name}")
                traceback.print_exc()
                bench.close()
    except Exception:
        failures.append(f"the rest of {name}")
        traceback.print_exc()
    finally:
        bench.close()


def main() -> int:
    options = arguments()
    bench, sizes = Bench(options.build, options.long, options.cpu_time), [options.size] if options.size else None
    parts: dict[str, list[Result]] = {}
    failures: list[str] = []
    print(everything := heading(options), end="", flush=True)
    for name in options.parts or PARTS:
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            setting = Setting(Path(folder), sizes or ["small", "large"], options.yardstick)
            parts[name] = list(run(bench, name, PARTS[name](setting), failures))
        text = report.part(f"{name}, in {time.perf_counter() - start:.0f} s", parts[name])
        print(text, end="", flush=True)
        (options.build / "bench/all.md").write_text(everything := everything + text)
    summary = report.summary(parts) + "".join(f"\nFailed: {failure}\n" for failure in failures)
    (options.build / "bench/summary.md").write_text(heading(options) + summary)
    print("# Summary\n\n" + summary)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
