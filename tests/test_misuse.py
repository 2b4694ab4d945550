"""Every function of the header, with each pointer null, each length wrong and each handle bad.

A call is first made rightly, so that its failures can only be due to the one argument that is spoiled.
"""

import ctypes
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_double, c_int64, c_void_p

import numpy as np
import pytest

import latentopt as lo
from header import Function, Parameter, functions
from latentopt._calls import pack
from latentopt._library import Handle, library, sized

INPUT, HANDLE = -1, -2
# Arrays of any count, where one item fewer is still a right call.
ANY_COUNT = {("options_set_reals", "values"), ("options_set_texts", "values"), ("data_set_names", "names")}
SCALARS = {"value": 1, "id": 1, "threads": 1, "maxfev": 5, "seconds": 0, "station": 0.3}
SCALARS |= {"camber": 0.02, "position": 0.4, "thickness": 0.12}


@ctypes.CFUNCTYPE(ctypes.c_int32, c_void_p, c_void_p, c_void_p, c_void_p)
def always_fails(x, z, outputs, user):
    return 0


@pytest.fixture(scope="module")
def model():
    return lo.load()


class World:
    """Right arguments for one function."""

    def __init__(self, f: Function, model: lo.Model, folder) -> None:
        rng = np.random.default_rng(0)
        if f.name in ("model_given", "model_predict", "optimizer_widen"):
            rows = rng.random((60, 3))
            conditions = None if f.name == "optimizer_widen" else rows[:, :2]
            model = lo.train(rows, "pca", latent_dim=2, conditions=conditions, bounds=[(0, 1)] * 3)
        self.f, self.model, self.folder, self.alive = f, model, folder, []
        self.z = np.full(model.latent_dim, 0.5)
        self.x = model.decode(self.z)
        self.designs = model.decode(rng.random((60, model.latent_dim)))

    def make_options(self) -> Handle:
        return pack({"steps": 1} if self.f.name == "train" else {})

    def make_model(self) -> Handle:
        return self.model.with_options()._handle

    def make_data(self) -> Handle:
        return lo.Data(self.designs)._handle

    def make_record(self) -> Handle:
        return Handle("record", "model_info", self.model._handle)

    def make_job(self) -> Handle:
        data = self.make_data()
        if self.f.name == "job_record":
            return Handle("job", "estimate_dimension", data, None, borrows=data)
        return Handle("job", "train", data, pack({"steps": 1}), borrows=data)

    def make_optimizer(self, **options) -> Handle:
        optimizer = lo.Optimizer(self.model, **options)
        trial = optimizer.ask()
        if self.f.name not in ("optimizer_tell", "optimizer_fail", "optimizer_abandon"):
            optimizer.tell(trial, 1.0)
        return optimizer._handle

    def handle(self, kind: str) -> Handle:
        self.alive.append(getattr(self, kind.replace("lopt_", "make_"))())
        return self.alive[-1]

    def string(self, name: str) -> bytes:
        path = self.folder / "file"
        if self.f.name.startswith("record_"):
            return b"shape" if self.f.name == "record_count" else b"latent_dim"
        if name == "journal" or self.f.name == "data_read_frontier":
            self.make_optimizer(journal=path)
        elif self.f.name == "model_load":
            self.model.save(path)
        elif name == "path":
            lo.write_airfoil(path := path.with_suffix(".dat"), self.x)
        return {"what": b"columns", "format": b"selig", "quantity": b"thickness_at"}.get(name, bytes(path))

    def array(self, p: Parameter) -> np.ndarray:
        if p.role == "buffer":
            return np.zeros(1 << 20)
        if p.type == "char":
            self.alive.append(text := c_char_p(self.string("path")))
            return np.array([ctypes.cast(text, c_void_p).value])
        if p.name == "bytes":
            return sized("model_to_bytes", self.model._handle)
        if p.name == "values":
            return self.designs if self.f.name.startswith("data_") else np.ones(60)
        groups = {
            "x dx xy nodes resampled gradient": self.x,
            "z dz": self.z,
            "jacobian": np.zeros((self.x.size, self.z.size)),
            "bounds": np.array([0.0, 1.0]),
            "outputs mean deviation": np.ones(1),
            "shape": np.array(self.designs.shape),
            "points": np.array([len(self.x)]),
            "conditions constraints": np.zeros(2 if self.f.name.startswith("model_") else 60),
            "x_weights y_weights": np.ones(60),
            "runs": np.arange(60) // 10,
            "stations upper lower": np.linspace(0, 1, 5),
        }
        return next(values.copy() for names, values in groups.items() if p.name in names.split())

    def right(self, p: Parameter) -> list[object]:
        if p.role == "handle":
            return [self.handle(p.type)]
        if p.role in ("array", "buffer"):
            self.alive.append(values := self.array(p))
            return [c_void_p(values.ctypes.data), c_int64(values.size)]
        if p.role == "string":
            return [self.string(p.name)]
        if p.role == "value":
            return [
                always_fails
                if p.name == "objective"
                else (c_double if p.type == "double" else c_int64)(SCALARS[p.name])
            ]
        return [byref(c_int64())]

    def wrong(self, p: Parameter, right: list[object]) -> Iterator[tuple[str, list[object], int | None]]:
        """Each way to spoil an argument, and the status that it must give. None is any error."""
        if p.role == "handle":
            freed = self.handle(p.type)
            stale = c_void_p(freed._as_parameter_.value)
            freed.free()
            yield "stale", [stale], HANDLE
            yield "another type", [self.handle("lopt_record" if p.type == "lopt_options" else "lopt_options")], HANDLE
            yield "no handle", [byref(c_int64())], HANDLE
            legal = self.f.name.endswith("_free") or (p.type == "lopt_options" and p.const)
            if self.f.name != "train" or not legal:  # which would train at full length
                yield "null", [None], 0 if legal else HANDLE
        elif p.role in ("array", "buffer"):
            address, length = right
            yield "null", [None, length], INPUT
            for bad in -1, -(2**63), 2**31, 2**63 - 1:
                yield f"length {bad}", [address, c_int64(bad)], INPUT
            if p.role == "buffer":
                yield "no room", [address, c_int64(0)], 0 if self.f.name == "model_start" else INPUT
            elif (self.f.name, p.name) not in ANY_COUNT:
                yield "one short", [address, c_int64(length.value - 1)], None
        elif p.name != "user" and (p.role != "value" or p.name == "objective"):
            yield "null", [None], INPUT


@pytest.mark.parametrize("f", functions(), ids=lambda f: f.name)
def test_misuse_is_a_status(f, model, tmp_path):
    world = World(f, model, tmp_path)
    right = [world.right(p) for p in f.parameters]

    def call(arguments):
        return getattr(library(), f"lopt_{f.name}")(*(value for values in arguments for value in values))

    for i, p in enumerate(f.parameters):
        for how, spoiled, want in world.wrong(p, right[i]):
            status = call([*right[:i], spoiled, *right[i + 1 :]])
            message = library().lopt_last_error().decode()
            assert status == want or (want is None and -8 < status < 0), f"{p.name}, {how}: {status}, {message}"
            if want == INPUT:
                assert p.name in message
    assert call(right) == 0, library().lopt_last_error()
