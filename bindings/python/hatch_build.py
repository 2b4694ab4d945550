"""Puts the library and the command in a wheel, and their sources in a source distribution."""

import re
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
# A source distribution keeps the Go module in native/. In a clone it is the root.
NATIVE = HERE / "native" if (HERE / "PKG-INFO").exists() else HERE.parents[1]
SOURCES = "LICENSE Makefile go.mod go.sum capi checkpoint cmd include internal scripts sdk solver".split()  # noqa: SIM905


class Version(MetadataHookInterface):
    """The header holds the one version number."""

    def update(self, metadata: dict[str, Any]) -> None:
        header = (NATIVE / "include/latentopt.h").read_text()
        metadata["version"] = ".".join(re.findall(r"^#define LOPT_VERSION_\w+ (\d+)", header, re.MULTILINE))


class Native(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            build_data["force_include"].update({str(NATIVE / name): f"native/{name}" for name in SOURCES})
            return
        self.scratch = tempfile.TemporaryDirectory()
        build = self.scratch.name
        # An editable install reads the package in the clone, where the target "python" links the library.
        targets = ["all", "python"] if version == "editable" else ["all", f"BUILD={build}"]
        subprocess.run(["make", *targets], cwd=NATIVE, check=True)
        if version == "editable":
            build = str(NATIVE / "build")
        else:
            build_data["force_include"][f"{build}/liblatentopt.so"] = "latentopt/liblatentopt.so"
        build_data["shared_scripts"][f"{build}/latentopt"] = "latentopt"
        build_data["extra_metadata"][str(NATIVE / "LICENSE")] = "LICENSE"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
