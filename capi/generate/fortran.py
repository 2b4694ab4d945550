"""Writes the Fortran module: latentopt.f90.in, with a wrapper for each function of the header.

lopt_<type>_<name> becomes the procedure <name> of that type, and any other function keeps its name.
Fortran 2008 has no assumed rank, so a function has a wrapper for each form that its arrays may take.
"""

from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from header import ROOT, Function, Parameter, functions, wrap

TARGET = ROOT / "bindings/fortran/latentopt.f90"
FUNCTIONS = [f for f in functions() if f.name not in ("minimize", "data_borrow")]
TYPES = [f.name.removesuffix("_free") for f in FUNCTIONS if f.name.endswith("_free")]
C_TYPES = {
    "double": "real(c_double)",
    "int64_t": "integer(c_int64_t)",
    "uint8_t": "integer(c_int8_t)",
    "char": "character(kind=c_char)",
}
BATCHED = {f"model_{name}" for name in ("decode", "encode", "jacobian", "jvp", "vjp", "predict")}
DESIGNS = ("x", "dx", "jacobian")
MATRICES = ("xy", "resampled", "gradient", "bounds", "constraints", "nodes")
OPTIONAL = ("gradient", "constraints", "x_weights", "y_weights")
# Written by hand, in the template.
OWN = {"data_create"}
BINDINGS = {
    "options": [
        "procedure :: set_logical => options_set_logical",
        "generic :: set => set_int, set_real, set_text, set_reals, set_texts, set_logical",
    ],
    "data": ["procedure, private :: data_of_rows, data_of_grids", "generic :: create => data_of_rows, data_of_grids"],
    "optimizer": [
        "procedure, private :: minimize_row, minimize_grid",
        "generic :: minimize => minimize_row, minimize_grid",
    ],
}


def owner(f: Function) -> str | None:
    return next((name for name in TYPES if f.name.startswith(name + "_")), None)


def optional(f: Function, p: Parameter) -> bool:
    if p.role == "handle":
        return p.type == "lopt_options" and p.const
    return p.name in OPTIONAL or (owner(f) == "optimizer" and p.name == "z" and not p.const)


def forms(f: Function) -> dict[str, tuple[int, int]]:
    """By the wrapper's name, the rank of one design and the rank that a batch adds."""
    ranks = {"_row": 1, "_grid": 2} if any(p.name in DESIGNS and p.role == "array" for p in f.parameters) else {"": 1}
    batches = {"": 0, "s": 1} if f.name in BATCHED else {"": 0}
    name = f.name if owner(f) else "lopt_" + f.name
    return {name + one + many: (rank, batch) for one, rank in ranks.items() for many, batch in batches.items()}


def rank(f: Function, p: Parameter, design: int, batch: int) -> int:
    if p.name in DESIGNS:
        return design + batch + (p.name == "jacobian")
    return 2 if p.name in MATRICES or f.name == "data_set_conditions" else 1 + batch


def interface(f: Function) -> str:
    names, lines = [], ["import", "integer(c_int32_t) :: status"]
    for p in f.parameters:
        names.append(p.name)
        if p.role == "handle" or optional(f, p) or p.role == "buffer":
            lines.append(f"type(c_ptr), value :: {p.name}")
        elif p.role == "new handle":
            lines.append(f"type(c_ptr) :: {p.name}")
        elif p.role in ("array", "string"):
            kind = "type(c_ptr)" if (p.type, p.role) == ("char", "array") else C_TYPES[p.type]
            lines.append(f"{kind}{', intent(in)' * p.const} :: {p.name}(*)")
        else:
            lines.append(f"{C_TYPES[p.type]}{', value' * (p.role == 'value')} :: {p.name}")
        if p.role in ("array", "buffer"):
            names.append(p.name + "_len")
            lines.append(f"integer(c_int64_t), value :: {p.name}_len")
    head = wrap(
        f"    function c_{f.name}(",
        [*names[:-1], f'{names[-1]}) &\n        bind(C, name="lopt_{f.name}")'],
        "",
        8,
        " &",
    )
    return "\n".join([head + " result(status)", *(" " * 6 + line for line in lines), "    end function"])


@dataclass
class Wrapper:
    """The parts of one Fortran subroutine, gathered parameter by parameter."""

    dummies: list[str] = field(default_factory=list)
    optionals: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    actuals: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)

    def take(self, name: str, declaration: str, *actuals: str) -> None:
        (self.optionals if "optional" in declaration else self.dummies).append(name)
        self.declarations.append(declaration)
        self.actuals += actuals

    def add_handle(self, f: Function, p: Parameter, passed: bool) -> None:
        frees = f.name.endswith("_free")
        intent = "out" if p.role == "new handle" else "inout" if frees else "in"
        if optional(f, p):
            self.take(p.name, f"type({p.type}), intent(in), optional :: {p.name}", f"or_defaults({p.name})")
            return
        self.take(
            p.name, f"{'class' if passed else 'type'}({p.type}), intent({intent}) :: {p.name}", p.name + "%handle"
        )
        if passed:
            self.dummies.insert(0, self.dummies.pop())
        if frees:
            self.after.append(f"{p.name}%handle = c_null_ptr")

    def add_scalar(self, p: Parameter) -> None:
        n, intent = p.name, "in" if p.role == "value" else "out"
        if p.role == "string":
            self.take(n, f"character(*), intent(in) :: {n}", f"trim({n}) // c_null_char")
        elif p.type == "double":
            self.take(n, f"real(c_double), intent({intent}) :: {n}", n)
        elif p.role == "value":
            self.take(n, f"integer, intent(in) :: {n}", f"int({n}, c_int64_t)")
        else:
            kind, value = ("logical", f"{n}_ /= 0") if n == "finished" else ("integer", f"int({n}_)")
            self.take(n, f"{kind}, intent(out) :: {n}", n + "_")
            self.variables.append(f"integer(c_int64_t) :: {n}_")
            self.before.append(f"{n}_ = 0")
            self.after.append(f"{n} = {value}")

    def add_array(self, f: Function, p: Parameter, design: int, batch: int) -> None:
        n, intent = p.name, "in" if p.const else "out"
        dummy, length = f"{n}({', '.join(':' * rank(f, p, design, batch))})", f"size({n}, kind=c_int64_t)"
        if optional(f, p):
            attributes = f"intent({intent}), optional, contiguous, target"
            self.take(n, f"real(c_double), {attributes} :: {dummy}", f"{n}_%address", f"{n}_%length")
            self.variables.append(f"type(span) :: {n}_")
            self.before.append(f"if (present({n})) {n}_ = span(c_loc({n}), {length})")
        elif p.type == "char":
            self.take(n, f"character(*), intent(in) :: {dummy}", f"{n}_%items", length)
            self.variables.append(f"type(strings), target :: {n}_")
            self.before.append(f"call gather({n}_, {n})")
        elif p.type == "int64_t":
            self.take(n, f"integer, intent(in) :: {dummy}", f"int({n}, c_int64_t)", length)
        else:
            self.take(n, f"{C_TYPES[p.type]}, intent({intent}) :: {dummy}", n, length)
            if n in ("xy", "resampled", "bounds", "nodes") or (n in ("x", "dx") and design == 2):
                self.before.insert(0, f'if (transposed("{n}", size({n}, 1), size({n}, 2), stat, errmsg)) return')

    def add_buffer(self, p: Parameter) -> None:
        n = p.name
        dummy, value = {
            "char": (f"character(:), allocatable, intent(out) :: {n}", f"from_c({n}_)"),
            "int64_t": (f"integer, allocatable, intent(out) :: {n}(:)", f"int({n}_(:length)) + 1"),  # indices
        }.get(p.type, (f"{C_TYPES[p.type]}, allocatable, intent(out) :: {n}(:)", f"{n}_(:length)"))
        self.take(n, dummy, "address", "capacity", "length")
        self.variables += [
            f"{C_TYPES[p.type]}, allocatable, target :: {n}_(:)",
            "type(c_ptr) :: address",
            "integer(c_int64_t) :: capacity, length",
        ]
        self.before += ["address = c_null_ptr; capacity = 0; length = 0", "CALL", f"allocate({n}_(length + 1))"]
        self.before.append(f"address = c_loc({n}_); capacity = length")
        self.after += ["if (status /= LOPT_OK) length = 0", f"{n} = {value.replace('_)', '_(:length))')}"]


def wrapper(f: Function, name: str, design: int, batch: int) -> str:
    w = Wrapper()
    passed = next((p for p in f.parameters if p.type == f"lopt_{owner(f)}"), None)
    for p in f.parameters:
        if p.role in ("handle", "new handle"):
            w.add_handle(f, p, p is passed)
        elif p.role == "array":
            w.add_array(f, p, design, batch)
        elif p.role == "buffer":
            w.add_buffer(p)
        elif p.name != "length":
            w.add_scalar(p)
    call = wrap(f"    status = c_{f.name}(", w.actuals, ")", 6, " &").lstrip()
    body = [
        *w.declarations,
        "integer, intent(out), optional :: stat",
        "character(*), intent(inout), optional :: errmsg",
        *w.variables,
        "integer(c_int32_t) :: status",
        *(call if line == "CALL" else line for line in [*w.before, "CALL", *w.after]),
        "call conclude(status, stat, errmsg)",
    ]
    head = wrap(f"  subroutine {name}(", [*w.dummies, *w.optionals, "stat", "errmsg"], ")", 6, " &")
    return "\n".join([head, *("    " + line for line in body), "  end subroutine"])


def derived_type(name: str) -> str:
    lines = []
    for f in FUNCTIONS:
        if owner(f) == name and f.name not in OWN:
            method, specifics = f.name.removeprefix(name + "_"), ", ".join(forms(f))
            if len(forms(f)) == 1:
                lines.append(f"procedure :: {method} => {specifics}")
            else:
                lines += [f"procedure, private :: {specifics}", f"generic :: {method} => {specifics}"]
    head = f"  type, public :: lopt_{name}\n    private\n    type(c_ptr) :: handle = c_null_ptr\n  contains"
    return "\n".join([head, *("    " + line for line in lines + BINDINGS.get(name, [])), "  end type"])


def source() -> str:
    wrapped = [f for f in FUNCTIONS if f.name not in OWN]
    return Template(Path(__file__).with_name("latentopt.f90.in").read_text()).substitute(
        notice='! Code generated from latentopt.h by "make generate". DO NOT EDIT.',
        public=wrap("  public :: ", [f"lopt_{f.name}" for f in FUNCTIONS if not owner(f)], "", 4, " &"),
        types="\n\n".join(map(derived_type, TYPES)),
        interfaces="\n".join(map(interface, FUNCTIONS)),
        wrappers="\n\n".join(wrapper(f, name, *form) for f in wrapped for name, form in forms(f).items()),
    )


if __name__ == "__main__":
    TARGET.write_text(source())
