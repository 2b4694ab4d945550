"""Training with defaults on the first paper's split, beside the yardstick's PyTorch recipes at equal threads.

    python bench/models/training.py FOLDER [THREADS...]

FOLDER holds train.npy and test.npy. The yardstick's folder must be on PYTHONPATH.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import airfoil_metrics as metrics
import numpy as np
from geometry import contours, ordinates

import latentopt as lo

# A process of its own, so that the peak memory is that of training. The time includes preparing the data.
TRAIN = """
import sys, time, numpy, latentopt
data, start = numpy.load(sys.argv[1]), time.perf_counter()
model = latentopt.train(data, kind=sys.argv[2], threads=int(sys.argv[3]))
print(time.perf_counter() - start, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
model.save(sys.argv[4])
"""


def quality(model: lo.Model, known: np.ndarray, unseen: np.ndarray) -> str:
    """The figures of torch_baseline.py, taken in the same way."""
    rng = np.random.default_rng(0)
    if model.kind == "airfoil":
        known, unseen = (contours(np.array([ordinates(xy) for xy in part])) for part in (known, unseen))

    def decode_codes(codes: np.ndarray) -> np.ndarray:
        return model.decode(np.pad(codes, ((0, 0), (0, model.latent_dim - 3)), constant_values=0.5))

    sample = model.decode(rng.random((2000, model.latent_dim)))
    return (
        f"mmd {metrics.mmd(sample, unseen):.4f}  consistency {metrics.consistency(decode_codes, 3, rng):.4f}  "
        f"diversity {metrics.relative_diversity(sample, known):.3f}  rvod {metrics.rvod(sample, unseen):.3f}  "
        f"valid {metrics.valid_share(sample):.3f}  "
        f"fit {np.median(metrics.fit_error(model.decode(model.encode(unseen)), unseen)):.2e}"
    )


def output(*arguments: object) -> str:
    return subprocess.check_output([sys.executable, *map(str, arguments)], text=True).strip()


def main(folder: Path, thread_counts: list[str]) -> None:
    known, unseen = np.load(folder / "train.npy"), np.load(folder / "test.npy")
    for kind in "airfoil", "bezier":
        for threads in thread_counts:
            with tempfile.TemporaryDirectory() as scratch:
                path = Path(scratch, "m.lopt")
                seconds, peak = map(float, output("-c", TRAIN, folder / "train.npy", kind, threads, path).split())
                model = lo.load(path)
            print(f"{kind}, {threads} thread(s)")
            print(f"  ours     seconds {seconds:.1f}  {quality(model, known, unseen)}  peak {peak / 1000:.0f} MB")
            baseline = Path(metrics.__file__).with_name("torch_baseline.py")
            print("  PyTorch ", output(baseline, kind, model.latent_dim, threads), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["1", "2"])
