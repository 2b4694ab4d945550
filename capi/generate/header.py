"""Reads the functions of include/latentopt.h, whose naming conventions say what each parameter is."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "include/latentopt.h"

# A buffer is an array whose function also sets *length.
Role = Literal["handle", "new handle", "array", "buffer", "string", "result", "value"]


@dataclass(frozen=True)
class Parameter:
    """One parameter. An array and its <name>_len count as one."""

    name: str
    type: str  # without const or stars, such as double, char or lopt_model
    role: Role
    const: bool


@dataclass(frozen=True)
class Function:
    name: str  # without lopt_
    declared: list[str]  # the parameters as they are written
    parameters: list[Parameter]


def functions() -> list[Function]:
    """Those that return a status."""
    text = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
    found = re.findall(r"^int32_t lopt_(\w+)\((.*?)\);", text, flags=re.DOTALL | re.MULTILINE)
    return [_function(name, [" ".join(p.split()) for p in declared.split(",")]) for name, declared in found]


def _function(name: str, declared: list[str]) -> Function:
    words = [[word for word in re.findall(r"\w+", text) if word != "const"] for text in declared]
    names = [name for _, name in words]
    parameters = []
    for i, (text, (kind, own)) in enumerate(zip(declared, words, strict=True)):
        role: Role
        if own.endswith("_len"):
            continue
        if f"{own}_len" in names:
            role = "buffer" if names[i + 2 : i + 3] == ["length"] else "array"
        elif "*" not in text:
            role = "value"
        elif kind.startswith("lopt_"):
            role = "new handle" if "**" in text else "handle"
        else:
            role = "string" if kind == "char" else "result"
        parameters.append(Parameter(own, kind, role, text.startswith("const")))
    return Function(name, declared, parameters)


def wrap(head: str, items: list[str], tail: str, indent: int, mark: str = "") -> str:
    """The items with commas between them, on lines of up to 120 columns that end in the mark if they go on."""
    lines = [head]
    for i, item in enumerate(items):
        word = item + ("," if i < len(items) - 1 else tail)
        if i > 0 and len(lines[-1]) + 1 + len(word) + len(mark) > 120:
            lines[-1] += mark
            lines.append(" " * indent + word)
        else:
            lines[-1] += (" " if i > 0 else "") + word
    return "\n".join(lines)
