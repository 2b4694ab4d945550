import re
import sys

import numpy as np
import openmdao.api as om
import pytest
from openmdao.utils.assert_utils import assert_check_partials

import latentopt as lo
from latentopt.openmdao import BayesDriver, DesignComp
from programs import ROOT, run

pytestmark = pytest.mark.filterwarnings("ignore:.*no partials were defined")  # the driver needs none

MEASURES = {"t": "thickness", "spar": ("thickness", 0.7), "area": "area", "r": "nose_radius", "camber": "camber"}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # OpenMDAO writes into the working directory


def problem_of(*components, driver=None):
    problem = om.Problem(reports=False, driver=driver)
    for i, component in enumerate(components):
        problem.model.add_subsystem(f"part{i}", component, promotes=["*"])
    return problem


@pytest.mark.parametrize("sections", [None, 3])
@pytest.mark.parametrize("mesh", [False, True])
def test_partials(sections, mesh):
    rng, model = np.random.default_rng(0), lo.load(points=61)
    if mesh:
        model = model.embed(rng.permutation(2 * lo.airfoil.naca(0.04, 0.4, 0.15, 61) + 1), radius=0.1)
    problem = problem_of(DesignComp(model=model, sections=sections, measures=MEASURES)).setup()
    problem.run_model()
    if mesh:
        np.testing.assert_allclose(problem["t"], 0.15, atol=1e-3)  # at the start, and in chords
    problem["z"] = rng.uniform(0.3, 0.7, problem["z"].shape)
    problem.run_model()
    np.testing.assert_array_equal(problem["x"], model.decode(problem["z"]))
    assert_check_partials(problem.check_partials(form="central", out_stream=None), atol=1e-7, rtol=1e-6)


def test_a_point_outside_the_box_is_an_analysis_error():
    problem = problem_of(DesignComp(model=lo.load())).setup()
    problem["z"] = 2
    with pytest.raises(om.AnalysisError, match="outside the unit box"):
        problem.run_model()


class Bowl(om.ExplicitComponent):
    """Greatest at a = (1, 2) m, and fails for a[0] < -1."""

    def setup(self):
        self.calls = []
        self.add_input("a", [-2.0, 0.0, 7.0], units="m")
        self.add_output("f")
        self.add_output("g", shape=2, units="m")

    def compute(self, inputs, outputs):
        a = inputs["a"]
        self.calls.append(a.copy())
        if a[0] < -1:
            raise om.AnalysisError("diverged")
        outputs["f"], outputs["g"] = -((a[0] - 1) ** 2) - (a[1] - 2) ** 2, [a[0] + a[1], a[0]]


def bowl_problem(upper=100, **options):
    bowl = Bowl()
    problem = problem_of(bowl, driver=BayesDriver(**options))
    problem.model.add_design_var("a", indices=[0, 1], lower=-300, upper=300, units="cm", ref=50, ref0=10)
    problem.model.add_objective("f", scaler=-2)
    problem.model.add_constraint("g", lower=[-np.inf, -50], upper=[upper, np.inf], units="cm", ref=-7)
    return problem.setup(), bowl


def test_driver_honours_units_scaling_and_constraints():
    problem, bowl = bowl_problem(maxfev=40)
    problem.driver.add_recorder(om.SqliteRecorder("cases.sql"))
    assert problem.run_driver().success
    np.testing.assert_allclose(bowl.calls[0], [-2, 0, 7])
    np.testing.assert_allclose(problem["a"], [0, 1, 7], atol=0.1)  # the nearest point with a[0] + a[1] <= 1
    assert problem["g"][0] <= 1 and -2 * problem["f"][0] == problem.driver.optimizer.best.value
    assert "diverged" in problem.driver.optimizer.history[0].reason
    problem.cleanup()
    assert len(om.CaseReader(problem.get_outputs_dir() / "cases.sql").get_cases("driver")) == len(bowl.calls)


def test_driver_goes_on_from_its_journal():
    problem, bowl = bowl_problem(maxfev=8, settings={"journal": "run.jsonl"})
    problem.run_driver()
    problem.driver.options["maxfev"] = 12
    problem.run_driver()
    assert problem.driver.optimizer.result.nfev == 12 and len(bowl.calls) <= 12 + 2
    best, problem.driver.optimizer = problem["a"].copy(), None

    problem, bowl = bowl_problem(maxfev=12, settings={"journal": "run.jsonl"})
    problem.run_driver()
    np.testing.assert_array_equal(bowl.calls, [best])


def test_driver_fails_when_nothing_is_feasible():
    problem, _ = bowl_problem(upper=-1000, maxfev=6)
    assert not problem.run_driver().success


def section_problem(latent_bounds, **extra_bounds):
    model = lo.load()
    driver = BayesDriver(model=model, maxfev=30, settings={"min_thickness": 0.11})
    cost = om.ExecComp("cost = 10 * area + (flap - 3)**2")
    problem = problem_of(DesignComp(model=model, measures={"t": "thickness", "area": "area"}), cost, driver=driver)
    problem.model.add_design_var("flap", **extra_bounds)
    problem.model.add_design_var("z", **latent_bounds)
    problem.model.add_objective("cost")
    return problem.setup()


def test_driver_searches_a_model_beside_other_variables():
    problem = section_problem({"lower": 0, "upper": 1}, lower=0, upper=4)
    problem.run_driver()
    history = problem.driver.optimizer.history
    assert all(lo.airfoil.measure(trial.x, "thickness") >= 0.11 for trial in history)
    assert problem["flap"] == pytest.approx(3, abs=0.4) and problem["area"] < 0.08
    np.testing.assert_array_equal(problem["x"], problem.driver.optimizer.best.x)


def test_driver_names_bad_bounds():
    with pytest.raises(ValueError, match="'flap' needs a lower and an upper bound"):
        section_problem({}, lower=0).run_driver()
    with pytest.raises(ValueError, match="'z' has bounds inside"):
        section_problem({"lower": 0.2}, lower=0, upper=4).run_driver()


def test_wing_example():
    output = run(sys.executable, ROOT / "examples/openmdao/wing.py")
    rows = {name: np.array(row.split(), float) for name, row in re.findall(r"(\w+) +\[(.*)\]", output)}
    np.testing.assert_allclose(rows["thickness"], [0.15, 0.12, 0.1], atol=2e-3)  # the lightest are the thinnest allowed
    assert np.all(rows["spar"] >= [0.09, 0.07, 0.05]) and np.all(rows["cm"] >= -0.08)
