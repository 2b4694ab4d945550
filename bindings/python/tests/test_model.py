import copy
import io
import pickle
import tracemalloc

import numpy as np
import pytest
import safetensors.numpy
import zstandard
from numpy.testing import assert_allclose, assert_array_equal

import latentopt as lo


def test_one_point_decodes_as_in_a_batch(model, points):
    batch = model.decode(points)
    assert batch.shape == (60, *model.shape)
    assert_array_equal([model.decode(z) for z in points], batch)
    assert_array_equal(model.decode(points.reshape(6, 10, -1)), batch.reshape(6, 10, *model.shape))
    assert model.decode(points[:0]).shape == (0, *model.shape)


def read_only(z):
    z = z.copy()
    z.flags.writeable = False
    return z


LAYOUTS = {
    "list": np.ndarray.tolist,
    "float32": lambda z: z.astype(np.float32),
    "big-endian": lambda z: z.astype(">f8"),
    "fortran": np.asfortranarray,
    "strided": lambda z: np.repeat(z, 2, axis=-1)[..., ::2],
    "reversed": lambda z: z[..., ::-1].copy()[..., ::-1],
    "read-only": read_only,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same_result(model, points, layout):
    points = points.astype(np.float32).astype(np.float64)
    assert_array_equal(model.decode(layout(points)), model.decode(points))
    assert_array_equal(model.decode(layout(points[0])), model.decode(points[0]))
    xy = model.decode(points[:2]).astype(np.float32).astype(np.float64)
    assert_array_equal(model.encode(layout(xy)), model.encode(xy))


def test_contiguous_arrays_are_not_copied(model):
    z, out = np.full((4000, model.latent_dim), 0.5), np.empty((4000, *model.shape))
    tracemalloc.start()
    assert model.decode(z, out) is out
    data = lo.Data(out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < z.nbytes / 4
    out[0, 0, 0] = 7
    assert data.values[0, 0, 0] == 7


def test_encode_takes_any_point_count_and_files(model, tmp_path):
    coarse, fine = (lo.airfoil.naca(0.02, 0.4, 0.12, n) for n in (81, 301))
    lo.write_airfoil(tmp_path / "a.dat", fine)
    designs = model.decode([*model.encode([coarse, fine]), model.encode(tmp_path / "a.dat")])
    assert_allclose(designs, designs[[1, 1, 1]], atol=2e-4)
    z, distance = model.fit(fine)
    assert_array_equal(z, model.encode(fine))
    assert 0 < distance < 1e-3


def test_derivatives_match_differences(model, points):
    z, dz, dx = points[0], points[1], model.decode(points[2])
    steps = 1e-6 * np.eye(model.latent_dim)
    jacobian = model.jacobian(z)
    assert_allclose(jacobian, np.moveaxis(model.decode(z + steps) - model.decode(z - steps), 0, -1) / 2e-6, atol=1e-7)
    assert_allclose(model.jvp(z, dz), jacobian @ dz, atol=1e-12)
    assert_allclose(model.vjp(z, dx), np.tensordot(dx, jacobian), atol=1e-12)
    assert_array_equal(model.jacobian(points[:3])[0], jacobian)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_one_points_derivatives_are_those_of_a_batch_and_fill_out(model, points, layout):
    z, dz, dx = (a.astype(np.float32).astype(float) for a in (points[:2], points[2:4], model.decode(points[4:6])))
    for method, factors in (model.jacobian, []), (model.jvp, [dz]), (model.vjp, [dx]):
        out = np.empty_like(batch := method(z, *factors))
        assert_array_equal(method(z, *map(layout, factors), out=out), batch)
        assert method(z[1], *(layout(factor[1]) for factor in factors), out=out[0]).base is out
        assert_array_equal(out[0], batch[1])
        with pytest.raises(ValueError, match="out must"):
            method(z[1], *(factor[1] for factor in factors), out=out)


def test_load_options(model):
    xy = lo.load(points=161, te_gap=0).decode(z := np.full(model.latent_dim, 0.5))
    assert xy.shape == (161, 2)
    assert_array_equal(xy[0], xy[-1])
    assert_array_equal(model.with_options(points=161, te_gap=0).decode(z), xy)


def test_around_passes_through_the_design(model):
    mine = model.around(xy := lo.airfoil.naca(0.03, 0.3, 0.24, 101))
    assert_array_equal(mine.decode(mine.start), xy)
    assert model.start is None


def test_pickle_and_copy(model, points):
    redrawn = model.with_options(points=51)
    for twin in pickle.loads(pickle.dumps(redrawn)), copy.deepcopy(redrawn):
        assert_array_equal(twin.decode(points), redrawn.decode(points))
    assert repr(redrawn) == f"Model(kind='airfoil', latent_dim={model.latent_dim}, shape=(51, 2))"


def test_stock_tools_open_a_checkpoint(model, tmp_path):
    model.save(path := tmp_path / "m.lopt")
    content = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(path.read_bytes())).read()
    tensors = safetensors.numpy.load(content)
    assert tensors
    assert all(np.isfinite(tensor).all() for tensor in tensors.values())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda m, z: m.decode(z[1:]), "latent variables"),
        (lambda m, z: m.decode(np.tile(z, 2)), "latent variables"),
        (lambda m, z: m.decode(0.5), "shape"),
        (lambda m, z: m.decode(z * np.nan), "NaN"),
        (lambda m, z: m.decode(z + 1.1), "outside the unit box"),
        (lambda m, z: m.decode(z + 1j), "real numbers"),
        (lambda m, z: m.decode("z"), "real numbers"),
        (lambda m, z: m.decode(None), "real numbers"),
        (lambda m, z: m.decode(np.ma.masked_less(z, 2)), "NaN"),
        (lambda m, z: m.decode(z, np.empty(m.shape, np.float32)), "out must be"),
        (lambda m, z: m.decode(z, np.empty(m.shape, order="F")), "out must be"),
        (lambda m, z: m.encode(m.decode(z).T), "shape"),
        (lambda m, z: m.vjp(z, m.decode(z).T), "shape"),
        (lambda m, z: m.around(m.decode([z, z])), "one design"),
        (lambda m, z: lo.load(pionts=5), "pionts"),
        (lambda m, z: lo.load(points=3), "points"),
        (lambda m, z: lo.load(points=2**70), "64 bits"),
        (lambda m, z: lo.load(""), "empty"),
        (lambda m, z: lo.load("a\0b"), "null"),
    ],
)
def test_bad_input_names_its_cause(model, points, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(model, points[0])


def test_bad_files(model, tmp_path):
    path = tmp_path / "m.lopt"
    with pytest.raises(FileNotFoundError, match=r"m\.lopt"):
        lo.load(path)
    with pytest.raises(OSError, match="directory"):
        lo.load(tmp_path)
    model.save(path)
    whole = path.read_bytes()
    for spoiled in whole[:-1], whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:]:
        path.write_bytes(spoiled)
        with pytest.raises(lo.CheckpointError, match=r"m\.lopt"):
            lo.load(path)
