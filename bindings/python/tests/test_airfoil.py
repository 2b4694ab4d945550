import numpy as np
import pytest
from numpy.testing import assert_allclose

import latentopt as lo
from latentopt import airfoil

NACA = airfoil.naca(0, 0, 0.12, 201)


@pytest.mark.parametrize(("name", "format"), [("a.dat", None), ("a.dat", "lednicer"), ("é.csv", None)])
def test_files_round_trip(tmp_path, name, format):
    lo.write_airfoil(tmp_path / name, NACA, format=format)
    assert_allclose(lo.read_airfoil(tmp_path / name), NACA, atol=1e-6)


def test_the_ending_picks_the_format(tmp_path):
    lo.write_airfoil(tmp_path / "a.SVG", NACA)
    assert "<svg" in (tmp_path / "a.SVG").read_text()


def test_normalize_reports_the_frame():
    xy, frame = airfoil.normalize(202 * NACA[::-1] + [5, 7])
    assert_allclose(xy, NACA, atol=1e-9)
    assert_allclose([frame["chord"], frame["x"], frame["y"]], [202, 5, 7])


def test_measures_of_naca_0012():
    assert airfoil.measure(NACA, "thickness") == pytest.approx(0.12, abs=1e-4)
    assert airfoil.measure(NACA, "thickness", at=1) == pytest.approx(0.00252, abs=1e-6)
    assert airfoil.measure(NACA, "area") == pytest.approx(0.685 * 0.12, rel=1e-3)
    assert airfoil.measure(NACA, "nose_radius") == pytest.approx(1.1019 * 0.12**2, rel=0.03)
    assert airfoil.measure(airfoil.naca(0.02, 0.4, 0.12), "camber") == pytest.approx(0.02, abs=2e-4)
    assert_allclose(airfoil.ordinates(airfoil.resample(NACA), [0.3]), [[0.06], [-0.06]], atol=3e-4)


def test_a_measure_has_a_latent_gradient(model, points):
    z, steps = points[0], 1e-6 * np.eye(model.latent_dim)
    ahead, behind = ([airfoil.measure(xy, "thickness", 0.3) for xy in model.decode(z + s)] for s in (steps, -steps))
    gradient = model.vjp(z, airfoil.gradient(model.decode(z), "thickness", 0.3))
    assert_allclose(gradient, np.subtract(ahead, behind) / 2e-6, atol=1e-7)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: airfoil.measure(NACA.T, "area"), "shape"),
        (lambda: airfoil.measure(NACA * np.nan, "area"), "NaN"),
        (lambda: airfoil.measure(NACA, "girth"), "girth"),
        (lambda: airfoil.measure(NACA, "thickness", at=30), "station"),
        (lambda: airfoil.naca(2, 4, 12), "shares of the chord"),
        (lambda: airfoil.resample(NACA, 2), "pairs"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_reversed_contour_is_not_measured():
    with pytest.raises(ValueError, match="Selig order"):
        lo.airfoil.measure(lo.airfoil.naca(0, 0.4, 0.12)[::-1], "thickness")
