"""Airfoil files and geometry. A contour is a (points, 2) array in Selig order: tail, upper surface, nose, lower."""

from __future__ import annotations

import operator
import os
from ctypes import byref, c_double
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ._calls import array_field, field
from ._library import Array, Handle, Path, call, floats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Quantity = Literal["thickness", "camber", "area", "nose_radius"]

__all__ = ["gradient", "measure", "naca", "normalize", "ordinates", "read", "resample", "write"]


def read(path: Path) -> Array:
    """A coordinate file's own points, not resampled, in Selig order and with unit chord."""
    return array_field(Handle("record", "airfoil_read", os.fspath(path)), "xy", (-1, 2))


def write(path: Path, xy: ArrayLike, *, format: str | None = None, title: str | None = None) -> None:
    """Write "selig", "lednicer", "csv" or "svg". By default the path's ending picks the format, its stem the title."""
    stem, ending = os.path.splitext(os.path.basename(path))
    format = format or {".csv": "csv", ".svg": "svg"}.get(ending.lower(), "selig")
    call("airfoil_write", _contour(xy), os.fspath(path), str(format), str(title or stem))


def normalize(xy: ArrayLike) -> tuple[Array, dict[str, Any]]:
    """A contour of any order, size and position, normalized; and its old x, y, chord, angle and mirrored."""
    placed = Handle("record", "airfoil_normalize", _contour(xy))
    return array_field(placed, "xy", (-1, 2)), field(placed, "transform")


def naca(camber: float, position: float, thickness: float, points: int = 193) -> Array:
    """A four-digit section: NACA 2412 is naca(0.02, 0.4, 0.12)."""
    xy = np.empty((operator.index(points), 2))
    call("airfoil_naca", float(camber), float(position), float(thickness), xy)
    return xy


def resample(xy: ArrayLike, points: int = 192) -> Array:
    """The contour normalized, with its points spread more densely where it curves."""
    resampled = np.empty((operator.index(points), 2))
    call("airfoil_resample", _contour(xy), resampled)
    return resampled


def ordinates(xy: ArrayLike, stations: ArrayLike) -> tuple[Array, Array]:
    """The heights of the normalized contour's upper and lower surface, at stations from 0 to 1."""
    x = floats(stations, "stations")
    upper, lower = np.empty(x.shape), np.empty(x.shape)
    call("airfoil_ordinates", _contour(xy), x, upper, lower)
    return upper, lower


def measure(xy: ArrayLike, quantity: Quantity, at: float | None = None) -> float:
    """A smooth measure of a contour. Thickness and camber are the greatest, or those `at` a station."""
    return _measure(_contour(xy), quantity, at, None, 0)


def gradient(xy: ArrayLike, quantity: Quantity, at: float | None = None) -> Array:
    """The derivatives of `measure` by the coordinates. `Model.vjp` turns them into a latent gradient."""
    contour = _contour(xy)
    derivatives = np.empty(contour.shape)
    _measure(contour, quantity, at, derivatives)
    return derivatives


def _measure(xy: Array, quantity: str, at: float | None, *gradient: object) -> float:
    value = c_double()
    call("airfoil_measure", xy, quantity + ("" if at is None else "_at"), float(at or 0), byref(value), *gradient)
    return value.value


def _contour(xy: ArrayLike) -> Array:
    contour = floats(xy, "the airfoil")
    if contour.shape[1:] != (2,):
        raise ValueError(f"the airfoil has shape {contour.shape}, want (points, 2)")
    return contour
