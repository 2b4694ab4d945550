"""Every operation of every kind of model, on a small and a large input, from the command line, Go and Python.

    python bench/models/operations.py BUILD [KIND...]

BUILD holds latentopt and operations-go. Needs GNU time.
"""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import latentopt as lo

KINDS = "airfoil", "bezier", "egan", "pca", "kpca", "autoencoder", "atlas"
# Designs, points or columns, and latent variables.
CONTOURS = (301, 77, 5), (12_007, 153, 50)
ROWS = (203, 3, 2), (2_003, 10_000, 50)


def designs(contours: bool, count: int, width: int) -> np.ndarray:
    rng = np.random.default_rng(count)
    if contours:
        sections = rng.uniform([0, 0.25, 0.06], [0.07, 0.6, 0.2], (count, 3))
        return np.array([lo.airfoil.naca(*section, points=width) for section in sections])
    hidden = min(width - 1, 6)
    return np.tanh(rng.random((count, hidden)) @ rng.normal(size=(hidden, width))) * rng.lognormal(size=width)


def command(build: str, *arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    line = ["time", "-f", "%e %M", f"{build}/latentopt", *map(str, arguments)]
    report = subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True).stderr
    seconds, kilobytes = map(float, report.split()[-2:])
    return seconds, kilobytes / 1000


def microseconds(call: Callable[[], object]) -> float:
    number = max(1, int(0.01 / timeit.timeit(call, number=1)))
    return min(timeit.repeat(call, number=number, repeat=3)) / number * 1e6


def measure(build: str, kind: str, data: Path, latent_dim: int) -> None:
    path = data.with_suffix(".lopt")
    train = "train", data, "--kind", kind, "--latent-dim", latent_dim, "--force", "-o", path, "--threads"
    (one, _), (two, peak) = command(build, *train, 1), command(build, *train, 2)
    decode, _ = command(build, "decode", "--model", path, "--random", 1, "--json")
    print(f"  command: train {one:.2f} s, on two threads {two:.2f} s, {peak:.0f} MB; load and decode {decode:.2f} s")

    model = lo.load(path, threads=1)
    z = np.full(model.latent_dim, 0.4)
    x, batch = model.decode(z), np.random.default_rng(0).random((max(1000, 4_000_000 // model.size), len(z)))
    go = subprocess.check_output([f"{build}/operations-go", path], text=True).splitlines()
    calls = {"decode": (z,), "jacobian": (z,), "jvp": (z, z), "vjp": (z, x), "encode": (x,)}
    for (name, arguments), line in zip(calls.items(), go, strict=True):
        time, allocations = line.split()
        python = microseconds(partial(getattr(model, name), *arguments))
        print(f"  {name:8}  Go {float(time):9.1f} us, {allocations:>4} allocations  Python {python:9.1f} us")
    out = model.decode(batch)
    one, two = (microseconds(partial(model.with_options(threads=n).decode, batch, out)) / len(batch) for n in (1, 2))
    print(f"  decode of {len(batch)}: {one:.2f} us each, on two threads {two:.2f} us", flush=True)


def main(build: str, kinds: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data.npy")
        for kind in kinds:
            contours = kind in ("airfoil", "bezier")
            for count, width, latent_dim in CONTOURS if contours else ROWS:
                print(f"{kind}: {count} designs of {width}, {latent_dim} variables", flush=True)
                np.save(data, designs(contours, count, width))
                measure(build, kind, data, latent_dim)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or list(KINDS))
