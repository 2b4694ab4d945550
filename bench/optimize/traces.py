"""Stored results: one JSON line for each run, with the calls at which its best value changed."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from problems import BUDGET

FOLDER = Path(__file__).parent / "traces"


def records(who: str) -> list[dict[str, Any]]:
    """Give the stored runs of an optimizer."""
    path = FOLDER / f"{who}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def read(who: str) -> dict[tuple[str, int], np.ndarray]:
    """Give the best value after each call (infinite before the first), by problem and instance."""
    runs = {}
    for record in records(who):
        best = np.full(BUDGET, np.inf)
        for call, value in record["steps"]:
            best[call - 1 :] = value
        runs[record["problem"], record["instance"]] = best
    return runs


def append(who: str, key: tuple[str, int], best: list[float], notes: dict[str, object]) -> None:
    """Store one run."""
    changes = zip([np.inf, *best], best, strict=False)
    steps = [[i + 1, float(f"{now:.8g}")] for i, (before, now) in enumerate(changes) if now != before]
    record = {"problem": key[0], "instance": key[1], **notes, "steps": steps}
    with (FOLDER / f"{who}.jsonl").open("a") as file:
        file.write(json.dumps(record, separators=(",", ":")) + "\n")
