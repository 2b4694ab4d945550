"""The calls that make an array of each latent point. They sit in inner loops, so one point has a short way."""

from __future__ import annotations

import math
from ctypes import c_int64
from typing import TYPE_CHECKING, Any

from numpy import empty, ndarray

from ._library import FLOAT64, Array, Handle, address, call, fail, floats, library, writable_address

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Shape = tuple[int, ...]


class Pointwise:
    """lopt_<function> of one model. For each point it makes an array of a shape, and may take a factor."""

    def __init__(
        self, function: str, model: Handle, latent_dim: int, shape: Shape, factor: tuple[str, Shape] = ("", ())
    ) -> None:
        self._name, self._model, self._point, self._shape = function, model, (latent_dim,), shape
        self._factor_name, self._factor_shape = factor
        lengths = (c_int64(math.prod(of)) for of in (self._point, self._factor_shape, shape))
        self._ready: Any = getattr(library(), "lopt_" + function), model._as_parameter_, *lengths

    def apply(self, z: ArrayLike, factor: ArrayLike | None, out: Array | None) -> Array:
        if not (type(z) is ndarray and z.dtype is FLOAT64 and z.shape == self._point):
            return self._batch(floats(z, "z"), factor, out)
        function, model, z_len, factor_len, out_len = self._ready
        out = empty(self._shape) if out is None else _checked(out, self._shape)
        if self._factor_name:
            factor = floats(factor, self._factor_name, self._factor_shape)
            status = function(model, z.tobytes(), z_len, address(factor), factor_len, writable_address(out), out_len)
        else:
            status = function(model, z.tobytes(), z_len, writable_address(out), out_len)
        if status:
            fail(status)
        return out

    def _batch(self, z: Array, factor: ArrayLike | None, out: Array | None) -> Array:
        if z.shape[-1:] != self._point:
            raise ValueError(f"z has shape {z.shape}, and the model has {self._point[0]} latent variables")
        batch = z.shape[:-1]
        factors = [floats(factor, self._factor_name, batch + self._factor_shape)] if self._factor_name else []
        out = empty(batch + self._shape) if out is None else _checked(out, batch + self._shape)
        call(self._name, self._model, z, *factors, out)
        return out


def _checked(out: Array, shape: Shape) -> Array:
    if not (isinstance(out, ndarray) and out.shape == shape and out.dtype == FLOAT64 and out.flags.carray):
        raise ValueError(f"out must be a writable, contiguous float64 array of shape {shape}")
    return out
