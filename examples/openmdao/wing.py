"""Three sections of a wing at once, by SLSQP: light ones that give the lift, within limits on thickness and moment.

The aerodynamics are thin-airfoil theory, which stands in for your solver.
"""

import numpy as np
import openmdao.api as om

import latentopt as lo
from latentopt.openmdao import DesignComp

CHORDS = np.array([1.0, 0.75, 0.45])  # root, middle and tip
THICKNESS = np.array([0.15, 0.12, 0.10])
SPAR = np.array([0.09, 0.07, 0.05])  # depth at 70% of the chord


class ThinAirfoils(om.ExplicitComponent):
    """With x = (1 - cos t) / 2 and the camber line y, at no incidence:

    cl = 2 integral of y' (cos t - 1) dt,  cm = 1/2 integral of y' (cos 2t - cos t) dt.
    """

    def initialize(self):
        self.options.declare("stations", desc="x of a contour's points, the same on both surfaces")

    def setup(self):
        x = self.options["stations"]
        nose = len(x) // 2
        camber = (np.eye(len(x))[nose::-1] + np.eye(len(x))[nose:]) / 2
        slope = np.diff(camber, axis=0) / np.diff(x[nose:])[:, None]
        t = np.arccos(1 - 2 * x[nose:])
        weights = {"cl": 2 * np.diff(np.sin(t) - t), "cm": np.diff(np.sin(2 * t) / 2 - np.sin(t)) / 2}
        self.rows = {name: np.kron(w @ slope, [0, 1]) for name, w in weights.items()}
        self.add_input("x", shape=(len(CHORDS), len(x), 2))
        for name, row in self.rows.items():
            self.add_output(name, shape=len(CHORDS))
            self.declare_partials(name, "x", val=np.kron(np.eye(len(CHORDS)), row))

    def compute(self, inputs, outputs):
        for name, row in self.rows.items():
            outputs[name] = inputs["x"].reshape(len(CHORDS), -1) @ row


model = lo.load(points=121)
measures = {"thickness": "thickness", "spar": ("thickness", 0.7), "area": "area"}
totals = ["volume = sum(area * chord**2)", "lift = sum(cl * chord) / sum(chord)"]
# Many sections have nearly the least volume. A slight pull to the middle of the box picks an ordinary one.
cost = om.ExecComp("cost = volume + 0.02 * sum((z - 0.5)**2)", z=np.full((len(CHORDS), model.latent_dim), 0.5))

problem = om.Problem(reports=False, driver=om.ScipyOptimizeDriver(optimizer="SLSQP", tol=1e-5, disp=False))
wing = problem.model
wing.add_subsystem("sections", DesignComp(model=model, sections=len(CHORDS), measures=measures), promotes=["*"])
wing.add_subsystem("flow", ThinAirfoils(stations=model.decode([0.5] * model.latent_dim)[:, 0]), promotes=["*"])
wing.add_subsystem("totals", om.ExecComp(totals, area=0 * CHORDS, cl=0 * CHORDS, chord=CHORDS), promotes=["*"])
wing.add_subsystem("objective", cost, promotes=["*"])
wing.add_design_var("z", lower=0, upper=1)
wing.add_objective("cost", ref=0.1)
wing.add_constraint("lift", lower=0.3)
wing.add_constraint("cm", lower=-0.08)
wing.add_constraint("thickness", lower=THICKNESS, ref=0.1)
wing.add_constraint("spar", lower=SPAR, ref=0.1)
problem.setup()
problem.run_model()
print(f"at the start: volume {problem['volume'][0]:.4f}")

result = problem.run_driver()
print(f"after {result.model_evals} runs: volume {problem['volume'][0]:.4f}, lift {problem['lift'][0]:.3f}")
for name in "thickness", "spar", "cl", "cm":
    print(f"{name:10}", problem[name].round(4))
raise SystemExit(0 if result.success else "SLSQP did not converge")
