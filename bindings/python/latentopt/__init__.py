"""Bayesian optimization in a learned space of designs.

>>> import latentopt as lo
>>> model = lo.load()
>>> result = lo.minimize(lambda xy: lo.airfoil.measure(xy, "area"), model, maxfev=15, min_thickness=0.12)
>>> result.success, result.x.shape == model.shape
(True, True)
"""

from . import airfoil, sinkhorn
from ._calls import options
from ._data import Data
from ._learn import Dimension, estimate_dimension, frontier, read_frontier, thin, train
from ._library import CheckpointError, MissingFileError, version
from ._minimize import minimize
from ._model import Model, load
from ._optimizer import Optimizer
from ._trial import Result, Trial
from .airfoil import read as read_airfoil
from .airfoil import write as write_airfoil

__all__ = [
    "CheckpointError",
    "Data",
    "Dimension",
    "MissingFileError",
    "Model",
    "Optimizer",
    "Result",
    "Trial",
    "airfoil",
    "estimate_dimension",
    "frontier",
    "load",
    "minimize",
    "options",
    "read_airfoil",
    "read_frontier",
    "sinkhorn",
    "thin",
    "train",
    "version",
    "write_airfoil",
]
