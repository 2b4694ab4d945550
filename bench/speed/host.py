"""A driver: a small program in one language that calls the library on request.

It reads lines of a word and an argument, and answers each with a line of one number, by default 0.

    begin N            forget the options, and make room for a result of N numbers
    option NAME VALUE
    model FILE         load the model to call
    x FILE, y FILE     read the operation's first or second argument from a .npy file
    path FILE          name the file that the operation reads or writes
    prepare OPERATION  do all that is not to be timed
    run N              call it N times; Go answers with its allocations in a call
    sum 0              answer with the sum of the result
    keep FILE          Go only: save the model that the operation made

A driver that fails says why on its standard error, and exits.
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from .case import Case


def environment(threads: int) -> dict[str, str]:
    """GOMAXPROCS is the library's default count of threads, and holds Go's garbage collector to them too."""
    return os.environ | {"GOMAXPROCS": str(threads), "OMP_NUM_THREADS": "1"}


class Host:
    def __init__(self, name: str, threads: int, build: Path) -> None:
        python = [sys.executable, "-m", "bench.speed.hosts.driver"]
        program = python if name == "Python" else [str(build / "bench" / f"driver-{name.lower()}")]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(program, stdin=pipe, stdout=pipe, text=True, env=environment(threads))
        self.name = name
        self.loaded: dict[str, Path] = {}

    def ask(self, word: str, argument: object = 0) -> float:
        assert self.process.stdin and self.process.stdout
        print(word, argument, file=self.process.stdin, flush=True)
        if not (reply := self.process.stdout.readline()):
            raise RuntimeError(f"the {self.name} driver failed at: {word} {argument}")
        return float(reply)

    def prepare(self, case: Case) -> None:
        self.ask("begin", case.room)
        for name, value in case.options.items():
            self.ask("option", f"{name} {value}")
        for word, file in ("model", case.model), ("x", case.x), ("y", case.y), ("path", case.path):
            if file and file != self.loaded.get(word):
                self.ask(word, file)
                self.loaded[word] = file
        if case.operation == "ask":
            self.ask("prepare", "tell")
            self.ask("run", 1)
        self.ask("prepare", case.operation)

    def close(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            self.process.communicate()
