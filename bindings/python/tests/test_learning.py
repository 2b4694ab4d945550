import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import latentopt as lo

SECTIONS = [lo.airfoil.naca(0.002 * i, 0.4, 0.08 + 0.003 * i, 61 + 2 * i) for i in range(20)]
LATENT = np.random.default_rng(0).random((300, 2))
PLANE = LATENT @ [[1, 0, 0.5, 0.2], [0, 1, 0.3, 0.7]]


def test_files_train_as_their_points_do(tmp_path):
    for i, xy in enumerate(SECTIONS):
        lo.write_airfoil(tmp_path / f"{i:02}.dat", xy)
    (tmp_path / "notes.dat").write_text("no points here\n")
    with pytest.warns(UserWarning, match=r"notes\.dat"):
        data = lo.Data(tmp_path)
    assert (repr(data), data.values.shape) == ("<Data of 20 airfoils>", (20, 193, 2))
    points = [lo.read_airfoil(tmp_path / f"{i:02}.dat") for i in range(20)]
    a, b = (lo.train(source, latent_dim=2, steps=5, seed=3) for source in (data, points))
    assert_array_equal(a.decode([0.2, 0.7]), b.decode([0.2, 0.7]))


def test_a_table_keeps_its_column_names(tmp_path):
    np.savetxt(path := tmp_path / "t.csv", PLANE, delimiter=",", header="a,b,c,d", comments="")
    assert_array_equal(lo.Data(path, columns=["d", "a"]).values, PLANE[:, [3, 0]])
    model = lo.train(path, kind="pca", latent_dim=2)
    assert model.columns == ["a", "b", "c", "d"]
    assert_allclose(model.decode(model.encode(PLANE)), PLANE, atol=1e-4)
    assert model.evaluate(PLANE)["fit_median"] < 1e-4


@pytest.mark.parametrize("method", ["mle", "twonn", "geomle"])
def test_dimension_of_a_plane(method):
    found = lo.estimate_dimension(np.vstack([PLANE, PLANE[:7]]), method=method, k=10)
    assert (found.dimension, found.repeats) == (pytest.approx(2, abs=0.35), 7)


def test_sinkhorn_divergence_of_a_shift():
    found = lo.sinkhorn.divergence(LATENT[:40], LATENT[:40] + np.array([3, 4]), gradient=True)
    assert (found.value, found.converged) == (pytest.approx(25, abs=1e-4), True)
    assert_allclose(found.dy.sum(0), [6, 8], atol=1e-4)
    assert lo.sinkhorn.divergence([[0], [5]], [[2]], x_weights=[1, 0]).value == pytest.approx(4)


def test_sinkhorn_dependency():
    paired, unrelated = (lo.sinkhorn.dependency(PLANE[:100], codes).value for codes in (LATENT[:100], LATENT[200:]))
    assert paired > 3 * unrelated


def test_frontier():
    values, runs = [4, 3, np.nan, 1, 5, 6, 7, 8], list("aaaabbbb")
    assert lo.frontier(values, runs, epsilon=0.25).tolist() == [3, 4]
    assert lo.frontier(values, runs, epsilon=0.25, maximize=True, constraints=[0] * 7 + [1]).tolist() == [0, 6]


def test_thin_drops_near_copies():
    kept = lo.thin(np.vstack([PLANE, PLANE[:50] + 1e-7]))
    assert len(set(kept % 300)) == len(kept) > 200


def test_conditional_model():
    model = lo.train(PLANE, kind="pca", latent_dim=2, conditions=LATENT, condition_names=["mach", "lift"])
    assert_allclose(model.predict(LATENT[:5]), PLANE[:5], atol=0.02)
    assert_allclose(lo.Optimizer(model.given(LATENT[0])).ask().x, model.predict(LATENT[0]), atol=1e-6)
    for method in model.given, model.predict:
        with pytest.warns(UserWarning, match="mach"):
            method([5, 0.5])


def test_from_journals_to_a_model_and_back_to_the_full_space(tmp_path):
    journals = [tmp_path / f"{i}.jsonl" for i in range(3)]
    for i, journal in enumerate(journals):
        past = lo.Optimizer([(0, 1)] * 3, journal=journal)
        for x in np.random.default_rng(i).random((20, 3)):
            past.add(x, np.ptp(x))
    data = lo.read_frontier(journals, epsilon=0.5)
    assert len(data) == 30
    optimizer = lo.Optimizer(lo.train(data, kind="pca", latent_dim=1))
    narrow = lo.minimize(np.sum, optimizer, maxfev=5)
    wide = optimizer.widen()
    assert (wide.model, wide.best.value, wide.ask().z.shape) == (None, narrow.fun, (3,))


def test_mesh_nodes_in_shares(model):
    nodes = np.random.default_rng(0).permutation(3 * lo.airfoil.naca(0.02, 0.4, 0.12, 201) + 1)
    whole = model.embed(nodes)
    assert_array_equal(whole.decode(whole.start), nodes)
    z = np.full(model.latent_dim, 0.5)
    shares = [whole.embed(share) for share in (nodes[:50], nodes[50:], nodes[:0])]
    assert_array_equal(np.vstack([share.decode(z) for share in shares]), whole.decode(z))
    assert_allclose(sum(s.vjp(z, np.ones(s.shape)) for s in shares), whole.vjp(z, np.ones(whole.shape)), atol=1e-10)
    assert lo.airfoil.measure(whole.outline().decode(whole.start), "thickness") == pytest.approx(0.12, abs=1e-3)


def test_options_are_listed():
    assert {"name": "min_thickness", "type": "real"}.items() <= next(
        option for option in lo.options()["optimizer"] if option["name"] == "min_thickness"
    ).items()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lo.train([[1, 2], [3, 4], [5]], "pca"), "row 2"),
        (lambda: lo.train([[1, 2], [3, np.nan], [5, 6]], "pca"), "row 1"),
        (lambda: lo.train([], "pca"), "shape"),
        (lambda: lo.train(PLANE, "gan"), "gan"),
        (lambda: lo.train(PLANE, "pca", conditions=LATENT.T), "conditions"),
        (lambda: lo.train(PLANE, "pca", runs=[1, 2]), "runs"),
        (lambda: lo.train("absent"), "absent"),
        (lambda: lo.estimate_dimension(np.ones((50, 3))), "distinct"),
        (lambda: lo.frontier([1, 2], [0, 0], epsilon=0), "epsilon"),
        (lambda: lo.frontier([1, 2], [0]), "shape"),
        (lambda: lo.load().predict([1.0]), "conditions"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("runs", [[1.0, 2.0, 3.0], ["a", "b", "c"]])
def test_frontier_names_a_dead_run_by_its_own_id(runs):
    with pytest.raises(ValueError, match=f"run {runs[2]}"):
        lo.frontier([1, 2, np.nan], runs)


def test_a_condition_that_is_no_number_is_bad_input():
    data = lo.Data(np.eye(3), conditions=[1, np.nan, 3])
    assert data.info["conditions"] == [1, "nan", 3]
    with pytest.raises(ValueError, match="row 1"):
        lo.train(data, "pca")
