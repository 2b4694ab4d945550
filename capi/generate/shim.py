"""Writes capi/shim.c: for each function of the header, a guarded call of the Go function of the same name."""

import re

from header import ROOT, Function, functions, wrap

TARGET = ROOT / "capi/shim.c"
MACROS = {"handle": "H", "array": "A", "buffer": "A", "new handle": "P", "string": "P", "result": "P"}
# Calls that may run for long on small arrays. So may those that make an optimizer or a job.
SLOW = re.compile(r"^job_|_(ask|next|predict|builtin|load|bytes|read|frontier|around|embed)$")


def source() -> str:
    head = '/* Code generated from latentopt.h by "make generate". DO NOT EDIT. */\n#include "_cgo_export.h"\n'
    return head + "".join(forward(f) for f in functions() if f.name != "minimize")


def pace(f: Function) -> str:
    """The C expression for how long the call may take: see guard.h."""
    starts = any(p.role == "new handle" and p.type in ("lopt_optimizer", "lopt_job") for p in f.parameters)
    if starts or SLOW.search(f.name):
        return "SLOW"
    if f.name in ("model_encode", "model_fit"):
        return "z_len > 64 || LONG(x) ? SLOW : BRIEF"  # a few designs
    lengths = [f"LONG({p.name})" for p in f.parameters if p.role == "array"]
    return " || ".join(lengths) + " ? SLOW : QUICK" if lengths else "QUICK"


def forward(f: Function) -> str:
    go = "go" + "".join(word.upper() if word in ("jvp", "vjp", "naca") else word.title() for word in f.name.split("_"))
    arguments = [p.name if p.role == "value" else f"{MACROS[p.role]}({p.name})" for p in f.parameters]
    signature = wrap(head := f"int32_t lopt_{f.name}(", f.declared, ") {", len(head))
    return f"\n{signature}\n{wrap(f'    GUARDED({pace(f)}, {go}(', arguments, '));', 12)}\n}}\n"


if __name__ == "__main__":
    TARGET.write_text(source())
