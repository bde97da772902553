"""Logic code simulation: a model predicts satisfiability, and a solver checks its evidence."""

from logot.simulation._records import Code, Method, Prediction, Simulation
from logot.simulation._simulate import predict, simulate

__all__ = ["Code", "Method", "Prediction", "Simulation", "predict", "simulate"]
