"""The library inside hosts that would break a bare Go library, or that one would break."""

import platform
from pathlib import Path

import numpy as np
import pytest

import latentopt as lo
from programs import BUILD, HOSTS, ROOT, compile_c, make, run

x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="most arm64 processors cannot trap")
TRAPPING = pytest.param("float_mode.c", marks=x86_only)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return compile_c(HOSTS / "plain.c", tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module")
def digest(plain):
    return run(plain)


@pytest.mark.parametrize("host", [TRAPPING, "signals.c", "fault_handler.c", "fork.c", "broken_pipe.c", "unwind.cpp"])
def test_host_lives_and_gets_the_same_results(host, tmp_path, digest):
    assert run(compile_c(HOSTS / host, tmp_path, compiler="c++" if host.endswith("cpp") else "cc")) == digest


@pytest.mark.parametrize("host", [TRAPPING, "signals.c"])
def test_static_archive_guards_the_start_of_go(host, tmp_path, digest):
    make("static")
    assert run(compile_c(HOSTS / host, tmp_path, link=[str(BUILD / "liblatentopt.a")])) == digest


def test_fast_math(tmp_path, digest):
    assert run(compile_c(HOSTS / "plain.c", tmp_path, "-O2", "-ffast-math")) == digest


def test_thread_count_changes_nothing(plain, digest):
    assert run(plain, 1) == digest


def test_documented_address_space_is_enough(plain, digest):
    assert run("sh", "-c", 'ulimit -v 4000000 && exec "$0" 2', plain, GOMAXPROCS=2) == digest


def test_dlopen_and_dlclose(tmp_path):
    assert run(compile_c(HOSTS / "dlopen.c", tmp_path, link=["-ldl"]), BUILD / "liblatentopt.so") == ""


def test_sixteen_threads(tmp_path):
    run(compile_c(HOSTS / "threads.c", tmp_path))


@pytest.mark.integration
def test_sixteen_threads_under_the_race_detector(tmp_path):
    archive = tmp_path / "race.a"
    run("go", "build", "-race", "-buildmode=c-archive", "-o", archive, "./capi", cwd=ROOT)
    # Go's detector maps its shadow memory only for a program at a fixed address.
    run(compile_c(HOSTS / "threads.c", tmp_path, "-no-pie", link=[str(archive)]), GORACE="halt_on_error=1")


def test_every_language_decodes_the_same_bits(tmp_path: Path):
    path, model = tmp_path / "m.lopt", lo.load()
    model.save(path)
    z = np.random.default_rng(0).random(model.latent_dim)
    in_c = run(compile_c(HOSTS / "decode.c", tmp_path), path, *z.tolist())
    in_go = run("go", "run", "./tests/hosts/decode", path, *z.tolist(), cwd=ROOT)
    for output in in_c, in_go:
        assert list(map(float.fromhex, output.split())) == lo.load(path).decode(z).ravel().tolist()


@pytest.mark.integration
def test_mpi_ranks(tmp_path, digest):
    program = compile_c(HOSTS / "mpi.c", tmp_path, compiler="mpicc")
    assert run("mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 3, program) == digest


@pytest.mark.integration
def test_a_million_cycles_leave_memory_flat(tmp_path):
    print(run(compile_c(HOSTS / "cycles.c", tmp_path, "-O2"), timeout=1500))
