import pickle
import threading
import tracemalloc
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import latentopt as lo

SQUARE = [(0, 1), (0, 1)]


def bowl(x):
    return ((x - [0.3, 0.6]) ** 2).sum()


def test_ask_and_tell(tmp_path):
    optimizer = lo.Optimizer(SQUARE, seed=0, constraints=2, journal=tmp_path / "run.jsonl")
    a, b, c, d, e = (optimizer.ask() for _ in range(5))
    assert optimizer.best is None
    optimizer.tell(c.id, 3.0, constraints=[-1, -1])
    optimizer.tell(b, 1.0, constraints=np.array([-1, 1]))
    optimizer.tell(a, np.nan)
    optimizer.abandon(e)
    added = optimizer.add([0.5, 0.5], 2.0, constraints=(0, 0))
    assert (optimizer.best.id, optimizer.best.value) == (added.id, 2.0)
    optimizer.withdraw(added)
    assert_array_equal(optimizer.best.x, c.x)
    optimizer.correct(b, 1.0, [-1, -1])
    assert optimizer.best.id == b.id

    resumed = lo.Optimizer.resume(tmp_path / "run.jsonl")
    assert [trial.id for trial in resumed.pending] == [d.id]
    resumed.fail(d, "mesh\0 broke")
    assert [t.state for t in resumed.history] == ["failed", "done", "done", "failed", "abandoned", "withdrawn"]
    assert np.isnan(resumed.trial(a).outputs).all()
    assert resumed.trial(d).reason == "mesh  broke"
    assert "the best is trial 2" in repr(resumed)
    assert repr(resumed.best).startswith("Trial(2, done, 1, z=[")


def test_another_optimizers_trial_is_refused(model):
    optimizer = lo.Optimizer(model)
    own = optimizer.ask()
    elsewhere = lo.Optimizer(model, seed=1).ask()
    redrawn = lo.Optimizer(model.with_options(te_gap=0.01), start=own.z).ask()
    assert_array_equal(redrawn.z, own.z)
    for trial in elsewhere, redrawn, pickle.loads(pickle.dumps(elsewhere)):
        with pytest.raises(ValueError, match="another optimizer"):
            optimizer.tell(trial, 1.0)
    assert [trial.id for trial in optimizer.pending] == [own.id]


def test_a_trial_outlives_its_optimizer_and_changes_to_its_arrays(model, tmp_path):
    optimizer = lo.Optimizer(model, journal=tmp_path / "run.jsonl", extra=[0, 8])
    changed, pickled = optimizer.ask(), optimizer.ask()
    changed.x[:], changed.z[:] = 0, 0
    resumed = lo.Optimizer.resume(tmp_path / "run.jsonl")
    resumed.tell(changed, 2.0)
    resumed.tell(pickled := pickle.loads(pickle.dumps(pickled)), 1.0)
    assert_array_equal(resumed.best.x, pickled.x)
    assert_array_equal(pickled.x, model.decode(pickled.z[:-1]))


def test_next_takes_up_pending_trials_and_keeps_the_budget():
    optimizer = lo.Optimizer(SQUARE)
    optimizer.ask()
    while trial := optimizer.next(3):
        optimizer.tell(trial, bowl(trial.x))
    assert [trial.state for trial in optimizer.history] == ["done"] * 3


def test_a_history_holds_no_design_until_it_is_read(model, points):
    optimizer = lo.Optimizer(fine := model.with_options(points=20_001))
    for i, z in enumerate(points):
        optimizer.add(z, i)
    tracemalloc.start()
    result = optimizer.result
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * result.x.nbytes
    assert_array_equal(result.history[7].x, fine.decode(points[7]))
    assert (result.added, result.pending) == (60, 0)


def test_minimize_with_a_constraint():
    result = lo.minimize(lambda x: (bowl(x), [0.4 - x[0]]), SQUARE, maxfev=25, constraints=1)
    assert (result.success, result.nfev, len(result.history)) == (True, 25, 25)
    assert_allclose(result.x, [0.4, 0.6], atol=0.03)
    assert result.fun == bowl(result.x)
    assert pickle.loads(pickle.dumps(result)).fun == result.fun


def test_minimize_on_a_model_with_limits_and_an_extra_variable(model):
    def area(xy, extra):
        return lo.airfoil.measure(xy, "area") + extra[0] ** 2

    result = lo.minimize(area, model, maxfev=12, extra=[(-1, 1)], min_thickness=0.12, min_thickness_at={0.7: 0.06})
    assert_array_equal(result.x, model.decode(result.z[:-1]))
    assert min(lo.airfoil.measure(trial.x, "thickness") for trial in result.history) > 0.1199
    assert min(lo.airfoil.measure(trial.x, "thickness", at=0.7) for trial in result.history) > 0.0599


def test_named_outputs_and_prediction():
    optimizer = lo.Optimizer(SQUARE, outputs=["lift", "drag"], objective="lift/drag", maximize=True)
    result = lo.minimize(lambda x: (2, 1 + bowl(x)), optimizer, maxfev=20)
    assert result.fun == pytest.approx(2, abs=0.01)
    mean, deviation = optimizer.predict(result.z)
    assert_allclose([mean[0], deviation[0]], [2, 0], atol=0.02)


def test_two_objectives():
    front = np.array(
        [t.values for t in lo.minimize(lambda x: [x[0], 1 - x[0] + x[1]], SQUARE, maxfev=15, objectives=2).pareto]
    )
    assert len(front) > 2
    assert (np.diff(front, axis=0) * [1, -1] > 0).all()


def test_no_best_is_a_state():
    result = lo.minimize(lambda x: np.inf, SQUARE, maxfev=3)
    assert (result.success, result.x, result.failed) == (False, None, 3)


class Diverged(Exception):
    pass


@pytest.mark.parametrize("error", [Diverged("at step 9"), KeyboardInterrupt()])
def test_an_exception_arrives_as_itself_and_the_run_goes_on(error):
    seen = []

    def fun(x):
        seen.append(x)
        if len(seen) == 6:
            raise error
        return bowl(x)

    with pytest.raises(type(error)) as caught:
        lo.minimize(fun, SQUARE, maxfev=12)
    assert caught.value is error
    assert error.latentopt_optimizer.result.nfev == 5
    result = lo.minimize(fun, error.latentopt_optimizer, maxfev=12)
    assert len(seen) == 13
    assert_array_equal([t.x for t in result.history], [t.x for t in lo.minimize(bowl, SQUARE, maxfev=12).history])


def test_caught_exceptions_are_failed_runs():
    result = lo.minimize(lambda x: 1 / 0, SQUARE, maxfev=2, catch=ZeroDivisionError)
    assert [trial.reason for trial in result.history] == ["ZeroDivisionError('division by zero')"] * 2


def test_a_slow_run_holds_up_no_other():
    others_done, calls = threading.Event(), iter(range(100))

    def fun(x):
        if (call := next(calls)) == 0:
            assert others_done.wait(120)
        elif call == 7:
            others_done.set()
        return bowl(x)

    assert lo.minimize(fun, SQUARE, maxfev=8, workers=2).nfev == 8


def test_runs_in_progress_are_told_before_an_exception_arrives():
    together, calls, seen = threading.Barrier(3), iter(range(100)), threading.Event()

    def fun(x):
        call = next(calls)
        together.wait(120)
        if call == 0:
            raise Diverged
        seen.wait(0.5)
        return bowl(x)

    with ThreadPoolExecutor(3) as pool, pytest.raises(Diverged) as caught:
        lo.minimize(fun, SQUARE, maxfev=3, executor=pool)  # the barrier needs all its workers
    assert sorted(t.state for t in caught.value.latentopt_optimizer.history) == ["done", "done", "pending"]


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_process_pools(method):
    with ProcessPoolExecutor(2, get_context(method)) as pool:
        result = lo.minimize(np.sum, SQUARE, maxfev=8, executor=pool, workers=2)
    assert (result.nfev, result.fun) == (8, result.x.sum())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lo.Optimizer([0, 1]), "pair"),
        (lambda: lo.Optimizer("m.lopt"), "no model"),
        (lambda: lo.Optimizer([(0, 1), (2, 1)]), "variable 2"),
        (lambda: lo.Optimizer([(0, None)]), "variable 1"),
        (lambda: lo.Optimizer(SQUARE, sead=1), "sead"),
        (lambda: lo.Optimizer(SQUARE).tell(9, 1.0), "9"),
        (lambda: lo.Optimizer(SQUARE).tell("a", 1.0), "its id"),
        (lambda: lo.Optimizer(SQUARE).add([0.5], 1.0), "shape"),
        (lambda: lo.minimize(lambda x: None, SQUARE), "None"),
        (lambda: lo.minimize(lambda x: (1, [2]), SQUARE), r"trial 1 gave \(1, \[2\]\).*length 2.*option constraints"),
        (lambda: lo.minimize(bowl, SQUARE, constraints=1), "2"),
        (lambda: lo.minimize(bowl, SQUARE, maxfev=0), "maxfev"),
        (lambda: lo.minimize(bowl, SQUARE, workers=1.5), "workers"),
        (lambda: lo.minimize(bowl, SQUARE, executor=Executor()), "give workers"),
        (lambda: lo.minimize(bowl, lo.Optimizer(SQUARE), seed=1), "seed"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_objectives_exception_can_be_pickled():
    with pytest.raises(ZeroDivisionError) as caught:
        lo.minimize(lambda x: 1 / 0, [(0, 1)])
    assert type(pickle.loads(pickle.dumps(caught.value))) is ZeroDivisionError


def test_a_broken_pool_leaves_its_trials_pending():
    def fun(x):
        raise BrokenExecutor

    optimizer = lo.Optimizer([(0, 1)])
    with ThreadPoolExecutor(2) as pool, pytest.raises(BrokenExecutor, match=r"trials \[1, 2\].*Optimizer.fail"):
        lo.minimize(fun, optimizer, executor=pool, workers=2, catch=Exception)
    assert [trial.state for trial in optimizer.history] == ["pending", "pending"]
