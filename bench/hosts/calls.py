"""What a call costs from each language, and what loading costs. Each figure is the least of many tries.

    python bench/hosts/calls.py BUILD [YARDSTICK]

BUILD holds calls-c and calls-fortran. With the yardstick's folder, its PyTorch generator is timed too.
"""

import compileall
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import latentopt as lo

START = """
import time, numpy
start = time.perf_counter()
import latentopt
latentopt.load()
print(time.perf_counter() - start)
"""


def microseconds(call: Callable[[], object], points: int = 1) -> float:
    number = max(1, 100 // points)
    return min(timeit.repeat(call, number=number, repeat=40)) / number / points * 1e6


def against_pytorch(model: lo.Model, yardstick: str) -> None:
    sys.path.insert(0, yardstick)
    import torch
    from geometry import ordinates
    from torch_baseline import AirfoilGenerator

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    mean = ordinates(lo.airfoil.naca(0.02, 0.4, 0.12))
    single, double = (AirfoilGenerator(model.latent_dim, mean) for _ in range(2))
    # Module.double misses the tensors that are plain attributes.
    vars(double.double()).update({name: t.double() for name, t in vars(double).items() if torch.is_tensor(t)})
    print("decode on one thread, us a point: ours, PyTorch float32, PyTorch float64")
    for points in 1, 10, 100, 1000, 10_000:
        z = torch.rand(points, model.latent_dim, dtype=torch.float64)
        calls = partial(model.decode, z.numpy().squeeze()), partial(single, z.float()), partial(double, z)
        ours, *theirs = (microseconds(call, points) for call in calls)
        print(f"  {points:6} points {ours:7.2f}", *(f"{t:8.2f} ({t / ours:4.1f}x)" for t in theirs))


def main(build: str, yardstick: str | None = None) -> None:
    for language in "C", "Fortran":
        empty, one = map(float, subprocess.check_output(f"{build}/calls-{language.lower()}").split())
        print(f"{language}: a call with no work {empty:.0f} ns, one decode {one / 1000:.2f} us")
    model = lo.load(threads=1)
    print(f"Python: one decode {microseconds(partial(model.decode, np.full(model.latent_dim, 0.5))):.2f} us")
    compileall.compile_dir(lo.__path__[0], quiet=1)  # as pip does
    start = min(float(subprocess.check_output([sys.executable, "-c", START])) for _ in range(10))
    print(f"Python: import and load, after NumPy, {1000 * start:.1f} ms")
    if yardstick:
        against_pytorch(model, yardstick)


if __name__ == "__main__":
    main(*sys.argv[1:])
