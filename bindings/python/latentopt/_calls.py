"""Options on their way into the library, and records and jobs on their way out."""

from __future__ import annotations

import json
import numbers
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ._library import Array, Handle, call, floats, integers, sized, texts

POLL_SECONDS = 0.05  # also the longest that Ctrl-C waits to be seen


def pack(options: Mapping[str, Any]) -> Handle:
    """Keyword arguments as an lopt_options. None leaves an option at its default."""
    handle = Handle("options", "options_create")
    for name, value in options.items():
        if isinstance(value, Mapping):
            value = list(value.items())
        if value is None:
            continue
        if isinstance(value, str | os.PathLike):
            call("options_set_text", handle, name, value)
        elif isinstance(value, numbers.Integral | np.bool_):
            call("options_set_int", handle, name, int(value))
        elif is_texts(value):
            call("options_set_texts", handle, name, *texts(value))
        elif (array := floats(value, f"option {name}")).ndim == 0:
            call("options_set_real", handle, name, float(array))
        elif array.size:
            call("options_set_reals", handle, name, array)
    return handle


def is_texts(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(v, str | os.PathLike) for v in value)


def record(function: str, *arguments: object) -> Any:
    """The lopt_record that a function makes, as dicts and lists."""
    return field(Handle("record", function, *arguments), "")


def field(record: Handle, path: str) -> Any:
    """A field of a record that is no string."""
    return json.loads(sized("record_text", record, path)[:-1].tobytes())


def array_field(record: Handle, path: str, shape: Sequence[int]) -> Array:
    """A field of many numbers, which do not pass through text."""
    return sized("record_numbers", record, path, dtype=np.float64).reshape(shape)


def warn(messages: list[str] | None) -> None:
    """Pass the library's warnings to the caller of the function that calls this."""
    for message in messages or []:
        warnings.warn(message, stacklevel=3)


def options() -> dict[str, list[dict[str, Any]]]:
    """The keyword options of each call, with their types, defaults, ranges and meanings."""
    return {group["name"]: group["options"] for group in record("list_options")}


@contextmanager
def progress_bar(label: str, show: bool | None) -> Iterator[Any]:
    """A tqdm bar, by default only on a terminal or in a notebook; otherwise None."""
    if show is None:
        show = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not show:
        yield None
        return
    from tqdm import tqdm  # slow to import

    with tqdm(desc=label, delay=0.5, dynamic_ncols=True) as bar:
        yield bar


@contextmanager
def finished_job(function: str, *arguments: object, progress: bool | None) -> Iterator[Handle]:
    """Run a job to its end. Any exception meanwhile, such as Ctrl-C's, cancels it."""
    job = Handle("job", function, *arguments, borrows=arguments)
    try:
        with progress_bar(function.replace("_", " "), progress) as bar:
            finished = 0
            while not finished:
                done, total, finished = integers("job_poll", job, POLL_SECONDS, count=3)
                if bar is not None:
                    bar.total = total
                    bar.update(done - bar.n)
        yield job
    finally:
        job.free()
