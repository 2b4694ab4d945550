"""Calls into liblatentopt, which is loaded on first use so that a process may fork until then."""

from __future__ import annotations

import ctypes
import functools
import os
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_double, c_int64, c_void_p
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[np.float64]"
Path: TypeAlias = "str | os.PathLike[str]"

FLOAT64 = np.dtype(np.float64)
# Several times faster than ndarray.ctypes.
writable_address: Any = (ctypes.c_char * 0).from_buffer


class CheckpointError(ValueError):
    """A checkpoint is cut short, altered, or no checkpoint at all."""


class MissingFileError(FileNotFoundError, ValueError):
    """A path leads nowhere."""


# By the pinned statuses of latentopt.h. The others are RuntimeError.
ERRORS = {-1: ValueError, -2: ValueError, -3: MissingFileError, -4: OSError, -5: CheckpointError}


@functools.cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "liblatentopt.so"))
    loaded.lopt_last_error.restype = c_char_p
    return loaded


def fail(status: int) -> NoReturn:
    raise ERRORS.get(status, RuntimeError)(library().lopt_last_error().decode(errors="replace"))


def texts(items: Sequence[Path]) -> tuple[object, int]:
    """The two arguments that stand for a list of strings."""
    return (c_char_p * len(items))(*map(encoded, items)), len(items)


def address(array: NDArray[Any]) -> object:
    """The address of a contiguous array, as ctypes takes it."""
    return writable_address(array) if array.flags.writeable else c_void_p(array.ctypes.data)


def call(function: str, *arguments: object) -> None:
    """Call lopt_<function>, with the GIL released. An array stands for two arguments: its address and its length."""
    converted: list[object] = []
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            converted += address(argument), c_int64(argument.size)
        elif isinstance(argument, Handle):
            converted.append(argument._as_parameter_)
        elif isinstance(argument, str | os.PathLike):
            converted.append(encoded(argument))
        elif isinstance(argument, int):
            if not -(2**63) <= argument < 2**63:
                raise ValueError(f"{argument} does not fit 64 bits")
            converted.append(c_int64(argument))
        elif isinstance(argument, float):
            converted.append(c_double(argument))
        else:
            converted.append(argument)
    if status := getattr(library(), "lopt_" + function)(*converted):
        fail(status)


def encoded(text: Path) -> bytes:
    """A C string."""
    if b"\0" in (raw := os.fsencode(text)):
        raise ValueError(f"{text!r} holds a null character")
    return raw


def floats(values: object, name: str, shape: tuple[int, ...] | None = None) -> Array:
    """The values as a contiguous float64 array, which is no copy if they are one already."""
    ready = type(values) is np.ndarray and values.dtype is FLOAT64 and values.flags.c_contiguous
    array: Any = values if ready else _converted(values, name)
    if shape is not None and array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}, want {shape}")
    return array  # type: ignore[no-any-return]


def _converted(values: object, name: str) -> Array:
    try:
        array: Any = np.asanyarray(values)
        if array.dtype.kind not in "fiubO" or values is None:
            raise TypeError(f"got {values!r:.60}")
        if hasattr(array, "filled"):  # masked items are no numbers
            array = array.astype(np.float64).filled(np.nan)
        return np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None


def integers(function: str, *arguments: object, count: int = 1) -> list[int]:
    """Call a function whose last arguments receive int64 values."""
    results = [c_int64() for _ in range(count)]
    call(function, *arguments, *map(byref, results))
    return [result.value for result in results]


def sized(function: str, *arguments: object, dtype: type = np.uint8) -> NDArray[Any]:
    """Call a function that ends in a buffer, its capacity and the length: first for the length alone."""
    (length,) = integers(function, *arguments, None, 0)
    buffer: NDArray[Any] = np.empty(length, dtype)
    integers(function, *arguments, buffer)
    return buffer


def version() -> str:
    """The version of the library."""
    return ".".join(map(str, integers("version", count=3)))


class Handle:
    """Owns the lopt_<kind> that a function makes from the arguments, and keeps alive what that borrows."""

    def __init__(self, kind: str, function: str, *arguments: object, borrows: object = None) -> None:
        self._as_parameter_ = c_void_p()
        self._free = getattr(library(), f"lopt_{kind}_free")
        self._borrows = borrows
        call(function, *arguments, byref(self._as_parameter_))

    def free(self) -> None:
        if handle := self._as_parameter_:
            self._as_parameter_ = c_void_p()
            self._free(handle)

    __del__ = free

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object belongs to one process, and cannot be pickled or copied")
