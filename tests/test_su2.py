"""A short version of `make su2`, on a coarser mesh."""

import contextlib
import importlib
import os

import numpy as np
import pytest

import latentopt as lo
from programs import BUILD, ROOT

pytestmark = pytest.mark.integration


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{BUILD}/su2/bin")
    monkeypatch.syspath_prepend(ROOT / "examples/su2")
    return importlib.import_module("optimize")


@pytest.fixture
def su2(example, tmp_path):
    return example.SU2(tmp_path, 64)


@pytest.fixture
def space(example, su2):
    return lo.load(threads=1).embed(su2.wall, radius=example.RADIUS)


def test_the_latent_gradient_matches_finite_differences(example, su2, space):
    away_from_the_start = np.clip(space.start + np.resize([0.03, -0.03], space.latent_dim), 0.01, 0.99)
    assert np.all(example.gradient_errors(su2, space, away_from_the_start) < 0.05)


@pytest.mark.parametrize(("route", "budget"), [("adjoint", 30), ("bayes", 60)])
def test_the_drag_is_halved(example, su2, space, route, budget):
    class UntilHalved(example.Case):
        def forces(self, wall):
            if self.halved:
                raise example.Spent
            return super().forces(wall)

    case = UntilHalved(su2, budget)
    with contextlib.suppress(example.Spent):
        if route == "adjoint":
            example.by_adjoint(case, space)
        else:
            example.by_bayes(case, space, seed=0)
    assert su2.solutions <= budget
    wall = case.best[2]
    drag, lift = su2.forces(wall)
    assert drag <= case.drag / 2 and lift >= case.lift
    assert (wall[:, 1] - np.roll(wall[::-1, 1], 1)).max() > 0.1195


def test_the_bumps_are_those_of_su2(example, su2):
    bumps = example.HicksHenne(su2.wall, 6, reach=0.01)
    z = np.random.default_rng(0).uniform(size=6)
    su2.deform(
        DV_KIND=", ".join(["HICKS_HENNE"] * 6),
        DV_PARAM="; ".join(f"({upper}, {peak})" for upper in (1, 0) for peak in bumps.peaks),
        DV_VALUE=", ".join(map(str, 0.02 * (z - 0.5))),
    )
    nodes = (su2.folder / "moved.su2").read_text().split("NPOIN")[1].splitlines()[1 : 1 + len(su2.wall)]
    np.testing.assert_allclose(np.loadtxt(nodes)[:, :2], bumps.decode(z), atol=1e-7)
