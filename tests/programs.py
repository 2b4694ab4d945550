"""Builds and runs programs against the library in build/."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
HOSTS = ROOT / "tests/hosts"
MODULE = ROOT / "bindings/fortran/latentopt.f90"

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
SHARED = [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-llatentopt"]
TRAPS = ["-std=f2008", "-fcheck=all", "-ffpe-trap=invalid,zero,overflow", "-finit-real=snan", *STRICT]


def run(*command: object, cwd: Path | None = None, timeout: float = 600, **variables: object) -> str:
    """The output of a command that must succeed. Keywords are added to its environment."""
    env = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, timeout=timeout)
    assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def make(*arguments: str) -> str:
    return run("make", "--no-print-directory", *arguments, cwd=ROOT, timeout=1800)


def compile_c(source: Path, folder: Path, *flags: object, link: list[str] = SHARED, compiler: str = "cc") -> Path:
    program = folder / source.stem
    standard = "-std=c++11" if source.suffix == ".cpp" else "-std=c99"
    run(compiler, standard, *STRICT, f"-I{ROOT}/include", *flags, source, "-o", program, *link, "-lm", "-pthread")
    return program
