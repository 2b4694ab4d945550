"""Models: maps from the unit box to designs."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from ctypes import byref, c_double
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import empty

from ._calls import finished_job, pack, record, warn
from ._data import Data, Source, as_data
from ._library import Array, Handle, Path, call, floats, sized
from ._pointwise import Pointwise
from .airfoil import read as read_airfoil

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Model:
    """An immutable, smooth map from the unit box to designs. Get one from `load` or `train`.

    Methods take one latent point, of shape (latent_dim,), or a batch with more axes in front. Their `out` is an
    array for the result, which saves the allocation and must not overlap an input.
    """

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        info = self.info
        self.kind: str = info["kind"]
        self.latent_dim: int = info["latent_dim"]
        self.shape: tuple[int, ...] = tuple(info["shape"])
        self.columns: list[str] = info.get("columns", [])
        self._airfoil = info.get("airfoil", False)
        self._conditions = len(info.get("conditions", []))
        d, point = self.latent_dim, (self.latent_dim,)
        self._decode = Pointwise("model_decode", handle, d, self.shape).apply
        self._jacobian = Pointwise("model_jacobian", handle, d, self.shape + point).apply
        self._jvp = Pointwise("model_jvp", handle, d, self.shape, ("dz", point)).apply
        self._vjp = Pointwise("model_vjp", handle, d, point, ("dx", self.shape)).apply

    @property
    def size(self) -> int:
        """The count of numbers in a design."""
        return math.prod(self.shape)

    @property
    def info(self) -> dict[str, Any]:
        """All that was saved with the model: its data's size, the files skipped, the training loss and so on."""
        return dict(record("model_info", self._handle))

    def decode(self, z: ArrayLike, out: Array | None = None) -> Array:
        """The designs of latent points: (d,) -> shape, or (n, d) -> (n, *shape)."""
        return self._decode(z, None, out)

    def encode(self, designs: ArrayLike | Path) -> Array:
        """The nearest latent point of a design, or of each of a batch. An airfoil may have any count of points."""
        if self._airfoil and isinstance(designs, list | tuple) and designs and np.ndim(designs[0]) == 2:
            return np.array([self.encode(design) for design in designs])
        x, batch = self._designs(designs)
        z = empty((*batch, self.latent_dim))
        call("model_encode", self._handle, x, z)
        return z

    def fit(self, design: ArrayLike | Path) -> tuple[Array, float]:
        """The nearest latent point of one design, and its root mean square distance from the decoded one."""
        z, distance = empty(self.latent_dim), c_double()
        call("model_fit", self._handle, self._design(design), z, byref(distance))
        return z, distance.value

    def jacobian(self, z: ArrayLike, out: Array | None = None) -> Array:
        """The exact derivatives of the design, of shape (*shape, d)."""
        return self._jacobian(z, None, out)

    def jvp(self, z: ArrayLike, dz: ArrayLike, out: Array | None = None) -> Array:
        """The design's change along the latent direction dz."""
        return self._jvp(z, dz, out)

    def vjp(self, z: ArrayLike, dx: ArrayLike, out: Array | None = None) -> Array:
        """The latent gradient of a quantity whose gradient by the design is dx."""
        return self._vjp(z, dx, out)

    def around(self, design: ArrayLike | Path, **options: Any) -> Model:
        """A model that passes exactly through the design, at its `start`. Option: radius."""
        return Model(Handle("model", "model_around", self._handle, self._design(design), pack(options)))

    def embed(self, nodes: ArrayLike, **options: Any) -> Model:
        """A model whose designs are a mesh's wall nodes, (n, 2) in any order and frame, unmoved at its `start`.

        From a plain airfoil model they are a whole section; from a model of `around` or `embed`, any share of it.
        """
        array = floats(nodes, "nodes")
        if array.size and array.shape[1:] != (2,):
            raise ValueError(f"nodes has shape {array.shape}, want (n, 2)")
        return Model(Handle("model", "model_embed", self._handle, array, pack(options)))

    def outline(self) -> Model:
        """A model of the same latent variables whose designs are the sections in Selig order, at unit chord."""
        return Model(Handle("model", "model_outline", self._handle))

    def given(self, conditions: ArrayLike) -> Model:
        """Of a model trained with conditions, the model of the designs that suit these. `start` is its best guess."""
        model = Model(Handle("model", "model_given", self._handle, floats(conditions, "conditions")))
        warn(model.info.get("warnings"))
        return model

    def predict(self, conditions: ArrayLike) -> Array:
        """The best guesses at the designs: (k,) -> shape, or (n, k) -> (n, *shape). Where k is 1, (n,) is a batch."""
        c, count = floats(conditions, "conditions"), self._conditions
        if count > 1 and c.shape[-1:] != (count,):
            raise ValueError(f"conditions has shape {c.shape}, and the model has {count} conditions")
        x = empty((c.shape[:-1] if c.shape[-1:] == (count,) else c.shape) + self.shape)
        warn(record("model_predict", self._handle, c, x))
        return x

    def evaluate(self, data: Data | Source, *, progress: bool | None = None, **options: Any) -> dict[str, Any]:
        """How well the model covers some designs: fit, MMD, consistency, diversity and more. Options: samples, seed."""
        designs = as_data(data)._handle
        with finished_job("model_evaluate", self._handle, designs, pack(options), progress=progress) as job:
            return dict(record("job_record", job))

    @property
    def start(self) -> Array | None:
        """The latent point that an optimizer tries first, in a model from `around` or `given`."""
        z: Array = sized("model_start", self._handle, dtype=np.float64)
        return z if z.size else None

    def with_options(self, **options: Any) -> Model:
        """The model with other options of `load`. Those not named stay as they are."""
        return Model(Handle("model", "model_with", self._handle, pack(options)))

    def save(self, path: Path) -> None:
        """Write a checkpoint. A crash leaves any old file whole."""
        call("model_save", self._handle, os.fspath(path))

    def __reduce__(self) -> tuple[Callable[[bytes], Model], tuple[bytes]]:
        return _from_bytes, (sized("model_to_bytes", self._handle).tobytes(),)

    def __repr__(self) -> str:
        return f"Model(kind={self.kind!r}, latent_dim={self.latent_dim}, shape={self.shape})"

    def _designs(self, designs: ArrayLike | Path) -> tuple[Array, tuple[int, ...]]:
        """The designs as an array, and the axes of their batch."""
        x = read_airfoil(designs) if isinstance(designs, str | os.PathLike) else floats(designs, "the design")
        rank = len(self.shape)
        if not (x.ndim >= 2 and x.shape[-1] == 2 if self._airfoil else x.shape[-rank:] == self.shape):
            want = "(points, 2)" if self._airfoil else self.shape
            raise ValueError(f"the design has shape {x.shape}, and the model's have {want}")
        return x, x.shape[:-rank]

    def _design(self, design: ArrayLike | Path) -> Array:
        x, batch = self._designs(design)
        if batch:
            raise ValueError(f"want one design, got a batch of shape {x.shape}")
        return x


def load(path: Path | None = None, **options: Any) -> Model:
    """The model in a checkpoint, or with no path the built-in airfoil model. Options: points, te_gap, threads."""
    if path is None:
        return Model(Handle("model", "model_builtin", pack(options)))
    return Model(Handle("model", "model_load", os.fspath(path), pack(options)))


def _from_bytes(checkpoint: bytes) -> Model:
    return Model(Handle("model", "model_from_bytes", checkpoint, len(checkpoint), None))
