"""The quality of default training on the first paper's split, beside that of the yardstick's PyTorch recipes.

    python -m bench.accuracy.training FOLDER

FOLDER holds train.npy and test.npy. The yardstick's folder must be on PYTHONPATH.
"""

import subprocess
import sys
from pathlib import Path

import airfoil_metrics as metrics
import numpy as np
from geometry import contours, ordinates

import latentopt as lo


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


def main(folder: Path) -> None:
    known, unseen = np.load(folder / "train.npy"), np.load(folder / "test.npy")
    for kind in "airfoil", "bezier":
        model = lo.train(known, kind)
        print(f"{kind}\n  ours     {quality(model, known, unseen)}\n  PyTorch  ", end="", flush=True)
        subprocess.run([sys.executable, "-m", "torch_baseline", kind, str(model.latent_dim)], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
