"""Dask and MPI, on this machine's loopback alone."""

import collections
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import latentopt as lo

pytestmark = pytest.mark.integration

BOX = [(-1, 1)] * 2
OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "PRTE_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


def mpirun(ranks, *arguments, folder):
    command = ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks), sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=os.environ | OPEN_MPI, timeout=300, capture_output=True, text=True)


@pytest.fixture(scope="module")
def executor():
    import dask
    from distributed import Client

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 1}),
        Client(n_workers=3, threads_per_worker=1, **loopback) as client,
    ):
        yield client.get_executor(pure=False)


def test_dask_reruns_the_trial_of_a_killed_worker(executor, tmp_path):
    def objective(x):
        with open(tmp_path / "calls", "a") as calls:
            calls.write(f"{x.tolist()}\n")
        if x[0] == 0.5 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.05)
        return x @ x

    result = lo.minimize(objective, BOX, maxfev=24, executor=executor, workers=3, start=[0.5, 0.5])
    calls = collections.Counter((tmp_path / "calls").read_text().splitlines())
    assert (result.nfev, result.failed) == (24, 0) and result.fun < 0.01
    assert calls.most_common(2)[0] == ("[0.5, 0.5]", 2) and calls.total() == 25


def test_a_design_that_kills_every_dask_worker_is_one_failed_run(executor):
    def objective(x):
        if x[0] == 0.5:
            os.kill(os.getpid(), signal.SIGKILL)
        return x @ x

    result = lo.minimize(objective, BOX, maxfev=24, executor=executor, workers=2, start=[0.5, 0.5])
    assert (result.nfev, result.failed) == (24, 1) and result.fun < 0.01
    assert "KilledWorker" in result.history[0].reason


JOB = """
import os, signal, sys, time
import latentopt as lo
from mpi4py.futures import MPIPoolExecutor

def objective(x):
    with open("calls", "a") as calls:
        calls.write(f"{x.tolist()}\\n")
    if sys.argv[-1] != "none" and len(open("calls").readlines()) >= 10:
        os.kill(os.getpid() if sys.argv[-1] == "worker" else int(open("coordinator").read()), signal.SIGKILL)
        time.sleep(60)
    time.sleep(0.1 * abs(x[0]))
    return x @ x

if __name__ == "__main__":
    with open("coordinator", "w") as file:
        file.write(str(os.getpid()))
    with MPIPoolExecutor() as pool:
        lo.minimize(objective, [(-1, 1)] * 2, maxfev=24, executor=pool, journal="run.jsonl")
"""


@pytest.mark.parametrize("victim", ["worker", "coordinator"])
def test_a_killed_mpi_job_resumes_and_repeats_no_finished_run(victim, tmp_path):
    def history():
        return lo.Optimizer.resume(tmp_path / "run.jsonl").history

    (tmp_path / "job.py").write_text(JOB)
    assert mpirun(3, "-m", "mpi4py.futures", "job.py", victim, folder=tmp_path).returncode != 0
    before = history()
    finished = [trial for trial in before if trial.state == "done"]
    assert 8 <= len(finished) < len(before) <= len(finished) + 2

    job = mpirun(3, "-m", "mpi4py.futures", "job.py", "none", folder=tmp_path)
    assert job.returncode == 0, job.stderr
    calls, after = collections.Counter((tmp_path / "calls").read_text().splitlines()), history()
    assert [trial.state for trial in after] == ["done"] * 24
    assert all(calls[str(trial.x.tolist())] == 1 for trial in finished)
    assert all(np.array_equal(old.x, new.x) for old, new in zip(before, after, strict=False))
    assert min(trial.value for trial in after) < 0.01


SHARES = """
import numpy as np
import latentopt as lo
from mpi4py import MPI

world = MPI.COMM_WORLD
wall, sensitivity = np.load("wall.npy"), np.load("sensitivity.npy")
owned = np.random.default_rng(world.size).integers(max(1, world.size - 1), size=len(wall)) == world.rank

whole = lo.load(threads=1).embed(np.concatenate(world.allgather(wall[owned])), radius=0.2)
mine = whole.embed(wall[owned])  # the last of several ranks has no wall
z = np.linspace(0.1, 0.9, mine.latent_dim)
moved = np.zeros_like(wall)
moved[owned] = mine.decode(z)
moved, gradient = world.allreduce(moved), world.allreduce(mine.vjp(z, sensitivity[owned]))
if world.rank == 0:
    np.savez(f"ranks{world.size}", moved=moved, gradient=gradient)
"""


def test_a_mesh_moves_alike_however_it_is_split(tmp_path):
    wall = 2.5 * lo.airfoil.naca(0.02, 0.4, 0.12, 501) @ [[0.96, -0.28], [0.28, 0.96]] + [3, 1]
    np.save(tmp_path / "wall.npy", wall)
    np.save(tmp_path / "sensitivity.npy", np.random.default_rng(0).normal(size=wall.shape))
    (tmp_path / "shares.py").write_text(SHARES)
    for ranks in 1, 4:
        job = mpirun(ranks, "-m", "mpi4py", "shares.py", folder=tmp_path)
        assert job.returncode == 0, job.stderr
    one, four = np.load(tmp_path / "ranks1.npz"), np.load(tmp_path / "ranks4.npz")
    assert np.abs(one["moved"] - wall).max() > 1e-3
    np.testing.assert_array_equal(four["moved"], one["moved"])
    np.testing.assert_allclose(four["gradient"], one["gradient"], rtol=0, atol=1e-12)
