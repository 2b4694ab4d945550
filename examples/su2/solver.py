"""SU2 as two functions of the wall nodes: the forces, and their sensitivities."""

import subprocess
from pathlib import Path

import numpy as np
from grid import o_grid, write_su2

CASE = Path(__file__).with_name("naca0012.cfg").read_text()
# Without DV_PARAM and DV_VALUE, which must follow DV_KIND, SU2_DEF moves nothing and reports success.
WALL_FILE = {"DV_KIND": "SURFACE_FILE", "DV_FILENAME": "wall.dat", "DV_PARAM": "(1, 0.5)", "DV_VALUE": "1"}


class Unconverged(Exception):
    pass


class SU2:
    """Runs in one folder, and counts the solutions, flow and adjoint together."""

    def __init__(self, folder: Path, around: int) -> None:
        self.folder, self.solutions, self.solved = folder, 0, None
        folder.mkdir(parents=True, exist_ok=True)
        nodes = o_grid(around, around // 4)
        write_su2(folder / "start.su2", nodes)
        self.wall = nodes[0]  # node i of the wall is node i of the mesh

    def forces(self, wall: np.ndarray) -> tuple[float, float]:
        """The coefficients of drag and lift."""
        if not np.array_equal(wall, self.solved):
            self.solved = None
            np.savetxt(self.folder / "wall.dat", np.c_[np.arange(len(wall)), wall], "%d %.17g %.17g")
            self.deform(**WALL_FILE)
            last = self.solve("SU2_CFD", "rmsRho", OUTPUT_FILES="(RESTART, SURFACE_CSV)")
            self.solved, self.drag, self.lift = wall.copy(), float(last["CD"]), float(last["CL"])
        return self.drag, self.lift

    def sensitivity(self, wall: np.ndarray, force: str) -> np.ndarray:
        """The derivatives of "DRAG" or "LIFT" by the wall nodes, with the volume mesh following them."""
        self.forces(wall)
        adjoint = {"MATH_PROBLEM": "DISCRETE_ADJOINT", "OBJECTIVE_FUNCTION": force}
        self.solve("SU2_CFD_AD", "rmsA_Rho", OUTPUT_FILES="(RESTART)", QUASI_NEWTON_NUM_SAMPLES="20", **adjoint)
        # Every mesh is deformed from the first, so that is the deformation to transpose.
        self.run("SU2_DOT_AD", MESH_FILENAME="start.su2", OUTPUT_FILES="(SURFACE_CSV)", **WALL_FILE, **adjoint)
        rows = np.sort(self.table("surface_sens.csv"), order="PointID")
        return np.c_[rows["Sensitivity_x"], rows["Sensitivity_y"]]

    def deform(self, **options: str) -> None:
        self.run(
            "SU2_DEF", MESH_FILENAME="start.su2", MESH_OUT_FILENAME="moved.su2", OUTPUT_FILES="(RESTART)", **options
        )

    def solve(self, program: str, residual: str, **options: str) -> np.void:
        self.solutions += 1
        self.run(program, MESH_FILENAME="moved.su2", **options)
        last = self.table("history.csv")[-1]
        if not last[residual] < -6:
            raise Unconverged(f"{program} stopped at a residual of 10^{last[residual]:.1f}")
        return last

    def run(self, program: str, **options: str) -> None:
        (self.folder / "run.cfg").write_text(CASE + "".join(f"{key}= {value}\n" for key, value in options.items()))
        with open(self.folder / f"{program}.log", "w") as log:
            subprocess.run([program, "run.cfg"], cwd=self.folder, stdout=log, stderr=log, check=True)

    def table(self, name: str) -> np.ndarray:
        return np.genfromtxt(
            self.folder / name, delimiter=",", names=True, deletechars='"[] ', replace_space="", ndmin=1
        )
