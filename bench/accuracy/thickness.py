"""Compare the thickness of each airfoil file as we read it with the one that XFOIL reports for the file.

python -m bench.accuracy.thickness build/latentopt AIRFOIL_FOLDER
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

POINT = re.compile(rb"^\s*[-+.\dEe]+\s+[-+.\dEe]+\s*$")


def xfoil_thickness(file: Path) -> float | None:
    """XFOIL cannot read notes, so it gets only the lines of two numbers."""
    points = [line for line in file.read_bytes().splitlines()[1:] if POINT.match(line)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.dat").write_bytes(b"\n".join([b"airfoil", *points, b""]))
        env = {**os.environ, "GFORTRAN_UNBUFFERED_PRECONNECTED": "y"}
        script = "PLOP\nG F\n\nLOAD a.dat\n\nQUIT\n"
        text = subprocess.run("xfoil", input=script, text=True, capture_output=True, cwd=folder, env=env).stdout
    thickness, chord = re.search(r"Max thickness =\s*(\S+)", text), re.search(r"Chord =\s*(\S+)", text)
    return float(thickness[1]) / float(chord[1]) if thickness and chord else None


def main(latentopt: str, folder: str) -> None:
    read = json.loads(subprocess.check_output([latentopt, "inspect", "--json", folder]))["airfoils"]
    pairs = [(a, xfoil_thickness(Path(folder, a["name"]))) for a in read]
    gaps = sorted((abs(theirs - a["thickness"]), a["name"]) for a, theirs in pairs if theirs is not None)
    print(f"{len(read)} read, {len(gaps)} of them loaded by XFOIL")
    print(f"median gap {statistics.median(gap for gap, _ in gaps):.1e} chords")
    for limit in 5e-4, 1e-3, 2.5e-3:
        print(f"within {limit}: {sum(gap <= limit for gap, _ in gaps)}")
    print("greatest:", ", ".join(f"{name} {gap:.4f}" for gap, name in gaps[:-6:-1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
