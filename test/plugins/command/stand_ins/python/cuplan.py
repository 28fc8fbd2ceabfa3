"""The part of cuplan's interface that the shim uses, on a machine without a GPU."""

import pymapf

__version__ = "0.1.0"

Agent, Problem, Grid = pymapf.Agent, pymapf.MAPFProblem, pymapf.GridMap
PIBT = PrioritizedPlanning = pymapf.Solver


def cuda_available():
    return False
