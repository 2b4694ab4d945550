"""Lower the inviscid drag of NACA 0012 at Mach 0.8 and 1.25 degrees, and keep its lift and its thickness."""

import argparse
import contextlib
from pathlib import Path
from subprocess import CalledProcessError

import numpy as np
from hicks_henne import HicksHenne
from scipy.interpolate import CubicSpline
from scipy.optimize import minimize
from solver import SU2, Unconverged

import latentopt as lo

RADIUS = 0.3  # of the latent box round NACA 0012
STEP = 0.005  # chords


def closed(wall):
    return np.vstack([wall, wall[:1]])


def thickness(wall):
    return lo.airfoil.measure(closed(wall), "thickness")


class Spent(Exception):
    pass


class Case:
    """The limits, the budget of solutions, and the best wall that has met the limits."""

    def __init__(self, su2, budget):
        self.su2, self.budget = su2, budget
        self.drag, self.lift = su2.forces(su2.wall)
        self.thickness = thickness(su2.wall)
        self.best = self.drag, self.lift, su2.wall
        self.near = self.drag, self.lift  # the best with 1% less lift allowed
        self.halved = None  # the count of solutions that it took

    def forces(self, wall):
        if self.su2.solutions >= self.budget and not np.array_equal(wall, self.su2.solved):
            raise Spent
        drag, lift = self.su2.forces(wall)
        if lift >= 0.99 * self.lift and thickness(wall) >= self.thickness:
            self.near = min(self.near, (drag, lift))
        if drag < self.best[0] and lift >= self.lift and thickness(wall) >= self.thickness:
            self.best = drag, lift, wall
            if drag <= self.drag / 2:
                self.halved = self.halved or self.su2.solutions
        return drag, lift

    def sensitivity(self, wall, force):
        if self.su2.solutions + 2 > self.budget:  # no flow solution could follow
            raise Spent
        return self.su2.sensitivity(wall, force)


def by_adjoint(case, space):
    """SLSQP. Each step takes a flow solution and two adjoints, whose sensitivities `vjp` makes latent gradients."""

    # SLSQP's first step is the gradient itself. So give each variable the unit that moves
    # the wall by STEP at most, and the drag the unit that makes that step about one such unit long.
    unit = STEP / np.abs(space.jacobian(space.start)).max(axis=(0, 1))

    def wall(u):
        return space.decode(space.start + unit * u)

    def pull(u, by_node):
        return unit * space.vjp(space.start + unit * u, by_node)

    def gradient(u, force):
        return pull(u, case.sensitivity(wall(u), force))

    def thickness_gradient(u):
        return pull(u, lo.airfoil.gradient(closed(wall(u)), "thickness")[:-1])  # the tail does not move

    start = np.zeros_like(unit)
    first = gradient(start, "DRAG")
    scale = 1 / np.linalg.norm(first)
    lift, least = 1.01 * case.lift, 1.001 * case.thickness  # steps miss a curved limit by a little, so aim inside
    limits = [
        {"type": "ineq", "fun": lambda u: case.forces(wall(u))[1] - lift, "jac": lambda u: gradient(u, "LIFT")},
        {"type": "ineq", "fun": lambda u: thickness(wall(u)) - least, "jac": thickness_gradient},
    ]
    minimize(
        lambda u: scale * case.forces(wall(u))[0],
        start,
        jac=lambda u: scale * (gradient(u, "DRAG") if u.any() else first),
        constraints=limits,
        bounds=np.c_[-space.start, 1 - space.start] / unit[:, None],
        method="SLSQP",
        tol=1e-12,
    )


def by_bayes(case, space, seed):
    """Flow solutions alone. The thickness limit costs none, and a run that diverges is one failed trial."""

    def run(wall):
        drag, lift = case.forces(wall)
        return drag, [case.lift - lift]

    def run_bumps(z):
        """A plain box has no free limits, so give the bumps the same help: thicken a section that is too thin."""
        wall = space.decode(z)
        below = np.roll(wall[::-1, 1], 1)  # the other surface, at the same x
        wall[:, 1] += (wall[:, 1] - below) / 2 * max(0, (case.thickness + 1e-6) / thickness(wall) - 1)
        return run(wall)

    options = {"constraints": 1, "maxfev": case.budget, "seed": seed, "catch": (Unconverged, CalledProcessError)}
    if isinstance(space, HicksHenne):
        lo.minimize(run_bumps, [(0, 1)] * len(space.start), start=space.start, **options)
    else:
        lo.minimize(run, space, min_thickness=case.thickness, **options)


def gradient_errors(su2, space, z, step=1e-3):
    """How far the adjoint's latent gradients of drag and lift are from central differences, relative to their norms."""
    adjoint = np.array([space.vjp(z, su2.sensitivity(space.decode(z), force)) for force in ("DRAG", "LIFT")])
    ahead, behind = ([su2.forces(space.decode(z + dz)) for dz in h * np.eye(len(z))] for h in (step, -step))
    differences = np.subtract(ahead, behind).T / (2 * step)
    return np.linalg.norm(adjoint - differences, axis=1) / np.linalg.norm(differences, axis=1)


def confirm(su2, wall):
    """Solve the start and the winner again on a mesh twice as fine, which the optimizer has not seen."""
    fine = SU2(su2.folder / "fine", 2 * len(wall))
    motion = CubicSpline(np.arange(len(wall) + 1), closed(wall - su2.wall))(np.arange(len(fine.wall)) / 2)
    before, after = fine.forces(fine.wall), fine.forces(fine.wall + motion)
    print(f"  twice as fine: drag {before[0]:.5f} -> {after[0]:.5f}, lift {before[1]:.4f} -> {after[1]:.4f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("route", choices=["adjoint", "bayes", "check"], help="check compares gradients")
    parser.add_argument("--bumps", type=int, help="use this many Hicks-Henne variables in place of the latent ones")
    parser.add_argument("--reach", type=float, default=0.005, help="greatest height of a bump, in chords")
    parser.add_argument("--radius", type=float, default=RADIUS, help="how far each latent variable may move")
    parser.add_argument("--solutions", type=int, help="budget; None is 30 by adjoint and 60 by bayes")
    parser.add_argument("--nodes", type=int, default=96, help="on the wall; the mesh has a quarter as many layers")
    parser.add_argument("--seed", type=int, default=0, help="of the Bayesian route")
    parser.add_argument("--folder", type=Path, default="su2-run", help="for SU2's files and best.dat")
    parser.add_argument("--confirm", action="store_true", help="then solve the winner on a mesh twice as fine")
    args = parser.parse_args()

    su2 = SU2(args.folder, args.nodes)
    if args.bumps:
        space, name = HicksHenne(su2.wall, args.bumps, args.reach), "Hicks-Henne"
    else:
        space, name = lo.load(threads=1).embed(su2.wall, radius=args.radius), "latent"
    title = f"{args.route}, {len(space.start)} {name} variables:"
    if args.route == "check":
        drag, lift = gradient_errors(su2, space, space.start)
        print(f"{title} the adjoint differs from finite differences by {drag:.2%} in drag and {lift:.2%} in lift")
        return

    case = Case(su2, args.solutions or {"adjoint": 30, "bayes": 60}[args.route])
    with contextlib.suppress(Spent):
        if args.route == "adjoint":
            by_adjoint(case, space)
        else:
            by_bayes(case, space, args.seed)
    drag, lift, wall = case.best
    lo.write_airfoil(args.folder / "best.dat", closed(wall))
    print(
        f"{title} drag {case.drag:.5f} -> {drag:.5f}, lift {case.lift:.4f} -> {lift:.4f},",
        f"thickness {case.thickness:.4f} -> {thickness(wall):.4f}, in {su2.solutions} solutions;",
        f"halved after {case.halved}" if case.halved else "not halved",
    )
    print("  with 1% less lift allowed: drag {:.5f}, lift {:.4f}".format(*case.near))
    if args.confirm:
        confirm(su2, wall)


if __name__ == "__main__":
    main()
