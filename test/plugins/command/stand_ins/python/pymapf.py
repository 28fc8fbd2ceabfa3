"""The part of pymapf's interface that the shim uses. Its solver walks along a row."""

from collections import namedtuple

__version__ = "0.9.0"

Agent = namedtuple("Agent", "name start goal")
MAPFProblem = namedtuple("MAPFProblem", "grid agents")
Solution = namedtuple("Solution", "paths sum_of_costs expansions")
GridMap = list


class Solver:
    def __init__(self, weight=1, seed=7, time_limit=None, backend=None):
        self.weight = weight
        self.seed = seed

    def solve(self, problem):
        if self.weight == 99:
            raise MemoryError
        if len(problem.agents) > 1:
            return None
        name, (row, first), (_, last) = problem.agents[0]
        assert not problem.grid[row][first]
        path = [(row, column) for column in range(first, last + 1)]
        return Solution({name: path}, len(path) - 1, expansions=self.seed)


def available_solvers():
    return ["cbs", "wcbs"]


def get_solver(name, **arguments):
    return Solver(**arguments)
