"""The Fortran module, built as standard Fortran 2008 with floating-point traps and bounds checks."""

import json
import subprocess

import pytest

from programs import MODULE, ROOT, SHARED, TRAPS, run


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fortran")
    run("gfortran", *TRAPS, "-c", MODULE, cwd=folder)

    def program(source, compiler="gfortran"):
        run(compiler, *TRAPS, ROOT / source, "latentopt.o", *SHARED, "-o", name := (ROOT / source).stem, cwd=folder)
        return folder / name

    return program


@pytest.fixture(scope="module")
def suite(build):
    return build("tests/fortran/suite.f90")


@pytest.mark.parametrize("group", ["model", "derivatives", "errors", "optimizer", "learning", "airfoils"])
def test_suite(suite, group, tmp_path):
    assert run(suite, group, cwd=tmp_path) == "passed\n"


def test_a_failure_with_no_stat_stops_with_its_message(suite):
    done = subprocess.run([suite, "unchecked"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "outside the unit box" in done.stderr


def test_example(build):
    assert "best lift-to-drag" in run(build("examples/fortran/optimize.f90"))


@pytest.mark.integration
def test_mpi_example_resumes(build, tmp_path):
    job = "mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 3, build("examples/fortran/mpi.f90", "mpif90")
    assert "ran 40 of 40" in run(*job, cwd=tmp_path)

    journal = tmp_path / "run.jsonl"
    kept = journal.read_text().splitlines(keepends=True)[:40]  # as a job killed there would leave it
    journal.write_text("".join(kept))
    told = sum(json.loads(line).get("op") == "tell" for line in kept)
    assert 0 < told < 20
    assert f"ran {40 - told} of 40" in run(*job, cwd=tmp_path)
    records = [json.loads(line) for line in journal.read_text().splitlines()]
    assert sorted(r["id"] for r in records if r.get("op") == "tell") == list(range(1, 41))
