"""The Python host of the speed benchmark. host.py describes the protocol."""

import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from bench.speed.inputs import ripples

import latentopt as lo


class Driver:
    def __init__(self) -> None:
        self.options: dict[str, Any] = {}
        self.model, self.path = lo.load(), ""
        self.x = self.y = np.empty((1, 0))
        self.result: Any = 0

    def tell(self) -> None:
        self.optimizer = lo.Optimizer([(0, 1)] * self.x.shape[1])
        for z, value in zip(self.x, self.y, strict=True):
            self.optimizer.add(z, value)

    def ask(self) -> None:
        trial = self.optimizer.ask()
        self.optimizer.tell(trial, ripples(trial.x))

    def prepare(self, name: str) -> Callable[[], object]:
        """Results are new arrays, as the peers' are, and one point is no batch."""
        model, path, options = self.model, self.path, self.options
        x, y = (array[0] if len(array) == 1 else array for array in (self.x, self.y))
        if name in ("decode", "encode", "jacobian", "around", "embed", "given", "predict"):
            return partial(getattr(model, name), x)
        if name in ("jvp", "vjp"):
            return partial(getattr(model, name), x, y)
        if name == "frontier":
            values, runs = x.ravel(), y.ravel().astype(int)
            return lambda: len(lo.frontier(values, runs))
        start = [sys.executable, "-c", "import numpy, latentopt; latentopt.load()"]
        return {
            "idle": partial(model.decode, np.empty((0, model.latent_dim))),
            "save": partial(model.save, path),
            "load": partial(lo.load, path),
            "train": partial(lo.train, x, **options),
            "train_given": partial(lo.train, x, conditions=y, **options),
            "evaluate": lambda: model.evaluate(x, **options)["fit_median"],
            "dimension": lambda: lo.estimate_dimension(x, **options).dimension,
            "sinkhorn": lambda: lo.sinkhorn.divergence(x, y, **options).value,
            "read_airfoil": partial(lo.read_airfoil, path),
            "read_data": partial(lo.Data, path),
            "start": partial(subprocess.check_call, start),
            "tell": self.tell,
            "ask": self.ask,
        }[name]

    def answer(self, word: str, rest: str) -> float:
        match word:
            case "run":
                operation = self.operation
                for _ in range(int(rest)):
                    result = operation()
                self.result = result
            case "begin":
                self.options, self.result = {}, 0
            case "option":
                name, value = rest.split(" ", 1)
                self.options[name] = value
            case "model":
                self.model = lo.load(rest)
            case "x" | "y":
                setattr(self, word, np.load(rest))
            case "path":
                self.path = rest
            case "prepare":
                self.operation = self.prepare(rest)
            case "sum":
                return float(np.sum(self.result)) if isinstance(self.result, np.ndarray | float | int) else 0
            case _:
                raise ValueError(f"no request {word}")
        return 0


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    driver = Driver()
    for line in sys.stdin:
        print(driver.answer(*line.rstrip("\n").split(" ", 1)), flush=True)
