"""Time the reading of a 100 MB table beside numpy.loadtxt, and of a folder of airfoils.

    python bench/files/read.py build/latentopt [AIRFOIL_FOLDER]

Each reader is a process of its own on one thread. Ours is timed from start to
exit; numpy's time leaves out the start of Python. Memory is the peak resident
size, for ours of the whole process.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = 100e6
COLUMNS = 50
ONE_THREAD = {**os.environ, "GOMAXPROCS": "1", "OMP_NUM_THREADS": "1"}
# Writing is left to a child, since a process starts with its parent's peak memory.
WRITE = f"""
import io, sys, numpy as np
block = io.BytesIO()
np.savetxt(block, np.random.default_rng(0).normal(size=(2000, {COLUMNS})), fmt=sys.argv[2], delimiter=",")
repeats = round({SIZE} / block.tell())
open(sys.argv[1], "wb").write(block.getvalue() * repeats)
print(8 * 2000 * {COLUMNS} * repeats)
"""
LOADTXT = """
import sys, time, numpy as np
start = time.perf_counter()
np.loadtxt(sys.argv[1], delimiter=",")
print(time.perf_counter() - start)
"""


def measure(*command: str) -> tuple[float, float, str]:
    """Seconds, peak megabytes and output of a command."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=ONE_THREAD)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return seconds, usage.ru_maxrss * 1024 / 1e6, output.read()


def main(latentopt: str, airfoils: str | None = None) -> None:
    print("| Table of 100 MB | Its numbers | latentopt | numpy.loadtxt |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "table.csv")
        for style in "%.18e", "%.6f":
            numbers = float(measure(sys.executable, "-c", WRITE, path, style)[2]) / 1e6
            seconds, memory, _ = min(measure(latentopt, "inspect", path) for _ in range(3))
            _, peer_memory, peer = min(measure(sys.executable, "-c", LOADTXT, path) for _ in range(3))
            ours, theirs = f"{seconds:.2f} s, {memory:.0f} MB", f"{float(peer):.2f} s, {peer_memory:.0f} MB"
            print(f"| `{style}` | {numbers:.0f} MB | {ours} | {theirs} |")
    if airfoils:
        seconds, _, output = min(measure(latentopt, "inspect", "--quiet", airfoils) for _ in range(3))
        print(f"\n{output.splitlines()[-1]}, in {seconds:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
