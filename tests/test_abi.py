"""The header against what is built from it."""

import re

import pytest

import fortran
import header
import latentopt as lo
import shim
from latentopt._calls import array_field, field
from latentopt._library import Handle, integers
from programs import BUILD, ROOT, STRICT, compile_c, make, run

DECLARED = {"lopt_last_error"} | {f"lopt_{f.name}" for f in header.functions()}


def symbols(*arguments):
    return {line.split()[-1] for line in run("nm", "--defined-only", *arguments).splitlines() if " " in line}


def test_shared_library_exports_the_header_and_nothing_else():
    assert symbols("--dynamic", BUILD / "liblatentopt.so") == DECLARED


def test_archive_exports_the_header_and_nothing_else():
    make("static")
    assert symbols("--extern-only", BUILD / "liblatentopt.a") == DECLARED


def test_the_command_has_the_librarys_version():
    assert run(BUILD / "latentopt", "--version").split()[-1] == lo.version()


def test_soname_has_the_major_version():
    major = lo.version().split(".")[0]
    assert f"soname: [liblatentopt.so.{major}]" in run("readelf", "--dynamic", BUILD / "liblatentopt.so", LC_ALL="C")


@pytest.mark.parametrize(("language", "standard"), [("c", "c99"), ("c", "c17"), ("c++", "c++11"), ("c++", "c++20")])
def test_header_compiles_alone(language, standard):
    run("cc", "-x", language, f"-std={standard}", *STRICT, "-fsyntax-only", header.HEADER)


@pytest.mark.parametrize("generator", [shim, fortran])
def test_generated_code_is_current(generator):
    assert generator.TARGET.read_text() == generator.source(), "run make generate"


@pytest.mark.parametrize("path", [header.HEADER, fortran.TARGET])
def test_statuses_are_pinned(path):
    errors = ["INPUT", "HANDLE", "NOT_FOUND", "IO", "DAMAGED", "CANCELLED", "FORKED", "INTERNAL"]
    found = re.findall(r"LOPT_ERROR_(\w+) = (-\d+)", path.read_text())
    assert found == [(name, str(-1 - i)) for i, name in enumerate(errors)]


def test_an_array_in_a_record_reads_alike_as_numbers_and_as_json():
    record = Handle("record", "airfoil_normalize", lo.airfoil.naca(0.02, 0.4, 0.12, 21))
    xy = array_field(record, "xy", [-1]).tolist()
    assert xy == field(record, "xy") == field(record, "")["xy"]
    assert (field(record, "xy.3"), integers("record_count", record, "xy")) == (xy[3], [42])
    with pytest.raises(ValueError, match="no item 42"):
        field(record, "xy.42")


def test_c_example(tmp_path):
    assert "best lift-to-drag" in run(compile_c(ROOT / "examples/c/optimize.c", tmp_path))


@pytest.mark.integration
def test_demo():
    output = make("demo")
    assert float(re.findall(r"Confirmed lift-to-drag ([\d.]+)\.", output)[0]) > 140
    assert lo.airfoil.measure(lo.read_airfoil(BUILD / "demo/best.dat"), "thickness") > 0.1198
    assert "<svg" in (BUILD / "demo/best.svg").read_text()
    assert "Convergence" in (BUILD / "demo/report.html").read_text()
