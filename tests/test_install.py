"""Each way to install, used from outside the clone."""

import shutil
import sys
import tarfile

import pytest

import latentopt as lo
from programs import BUILD, ROOT, make, run

pytestmark = pytest.mark.integration
WORKED = "best lift-to-drag"

CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(solver C Fortran)
find_package(latentopt 0.1 REQUIRED)
add_executable(shared optimize.c)
target_link_libraries(shared latentopt::latentopt m)
add_executable(static optimize.c)
target_link_libraries(static latentopt::static)
add_executable(fortran optimize.f90)
target_link_libraries(fortran latentopt::fortran)
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    make("install", f"PREFIX={(folder := tmp_path_factory.mktemp('prefix'))}")
    return folder


@pytest.fixture
def outside(tmp_path):
    for example in "c/optimize.c", "fortran/optimize.f90":
        shutil.copy(ROOT / "examples" / example, tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "cc optimize.c $(pkg-config --cflags --libs latentopt) -lm",
        "cc -static optimize.c $(pkg-config --static --cflags --libs latentopt)",
        "gfortran $(pkg-config --variable=fortran_module latentopt) optimize.f90 $(pkg-config --libs latentopt)",
    ],
)
def test_pkg_config(prefix, outside, command):
    run("sh", "-c", command, cwd=outside, PKG_CONFIG_PATH=prefix / "lib/pkgconfig")
    assert WORKED in run(outside / "a.out", LD_LIBRARY_PATH=prefix / "lib")


def test_cmake(prefix, outside):
    (outside / "CMakeLists.txt").write_text(CMAKE_PROJECT)
    run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=outside)
    run("cmake", "--build", "build", cwd=outside)
    for program in "shared", "static", "fortran":
        assert WORKED in run(outside / "build" / program)


def test_installed_command(prefix):
    assert "airfoil" in run(prefix / "bin/latentopt", "inspect")


def test_go_program_in_another_module_without_cgo(tmp_path):
    module = "github.com/latentopt/latentopt"
    shutil.copy(ROOT / "examples/go/main.go", tmp_path)
    (tmp_path / "go.mod").write_text(f"module solver\nrequire {module} v0.0.0\nreplace {module} => {ROOT}\n")
    assert run("go", "run", "-mod=mod", ".", cwd=tmp_path, CGO_ENABLED=0)


def check_in_clean_environment(requirement, folder, **variables):
    run(sys.executable, "-m", "venv", folder / "venv")
    tools, clean = folder / "venv/bin", {"cwd": folder, "PYTHONPATH": ""}
    run(tools / "pip", "install", "--quiet", requirement, timeout=1800, **clean, **variables)
    shutil.copy(ROOT / "examples/python/optimize.py", folder)
    assert WORKED in run(tools / "python", "optimize.py", **clean)
    assert "airfoil" in run(tools / "latentopt", "inspect", **clean)
    assert f"Version: {lo.version()}" in run(tools / "pip", "show", "latentopt", **clean)


@pytest.fixture(scope="module")
def dist():
    make("wheel")
    return BUILD / "dist"


def test_wheel_needs_no_go_and_suits_old_clusters(dist, tmp_path):
    (wheel,) = dist.glob("*.whl")
    assert "manylinux_2_17" in wheel.name  # auditwheel gives that tag only to a wheel that earns it
    check_in_clean_environment(wheel, tmp_path, PATH="")


def test_source_distribution(dist, tmp_path):
    (source,) = dist.glob("*.tar.gz")
    with tarfile.open(source) as archive:
        assert not [name for name in archive.getnames() if name.endswith(".so")]
    check_in_clean_environment(source, tmp_path)


def test_git_url(tmp_path):
    check_in_clean_environment(f"git+file://{ROOT}#subdirectory=bindings/python", tmp_path)
