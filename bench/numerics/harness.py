"""Times an operation of ours, run by main.go, in turns with its peers and at equal threads."""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]


class Ours:
    """The Go side. Its times include a round trip through a pipe, spread over a batch of runs."""

    def __init__(self, process: subprocess.Popen[str], folder: Path, options: argparse.Namespace) -> None:
        self.process, self.folder, self.options = process, folder, options

    def _ask(self, **request: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def prepare(self, operation: str, *arrays: Array, **settings: Any) -> Any:
        """Sets up an operation, and returns the result of a first run."""
        files = []
        for i, array in enumerate(arrays):
            transposed = not array.flags.c_contiguous
            stored, path = array.T if transposed else array, self.folder / str(i)
            stored.astype(float).tofile(path)
            files.append({"path": str(path), "rows": len(stored), "cols": stored.shape[1], "transposed": transposed})
        return self._ask(operation=operation, arrays=files, threads=self.options.threads, runs=1, **settings)

    def _clock(self) -> float:
        if not self.options.cpu_time:
            return time.perf_counter()
        return time.process_time() + time.clock_gettime((~self.process.pid << 3) | 2)  # Linux's clock of a process

    def race(self, *peers: Callable[[], object]) -> list[float]:
        """The best seconds a run, of ours and then of each peer, from up to five turns."""

        def repeated(peer: Callable[[], object]) -> Callable[[int], None]:
            def batch(runs: int) -> None:
                for _ in range(runs):
                    peer()

            return batch

        sides = [lambda runs: self._ask(runs=runs), *map(repeated, peers)]
        best, begun = [np.inf] * len(sides), self._clock()
        for _ in range(5):
            for i, side in enumerate(sides):
                runs, start = max(1, int(0.015 / best[i])), self._clock()
                side(runs)
                best[i] = min(best[i], (self._clock() - start) / runs)
            if self._clock() - begun > 2:
                break
        return best


@contextmanager
def started(description: str | None, data: bool = False) -> Iterator[Ours]:
    """Reads the command line, and builds and starts our side."""
    parser = argparse.ArgumentParser(description=description)
    if data:
        parser.add_argument("airfoils", type=Path, help="a .npy file of some 1,200 airfoils of 192 points")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--cpu-time", action="store_true", help="count processor time, for a busy Linux machine")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(options.threads):
        program = Path(folder, "numerics")
        subprocess.run(["go", "build", "-o", program, "."], cwd=Path(__file__).parent, check=True)
        with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield Ours(process, Path(folder), options)


def airfoils(ours: Ours) -> Array:
    shapes = np.load(ours.options.airfoils)
    return np.asarray(shapes.reshape(len(shapes), -1), dtype=float)
