"""Runs a MAPF solver with pymapf's interface, which cuplan shares. Cells are (row, column)."""

from __future__ import annotations

import time
from typing import Any, Callable

from shim import Request


def read_lines(path: str) -> list[str]:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return [line.strip() for line in file if line.strip()]


def read_walls(path: str) -> list[list[bool]]:
    lines = [line.lower() for line in read_lines(path)]
    return [[cell not in ".gs" for cell in row] for row in lines[lines.index("map") + 1:]]


def read_agents(path: str, count: int, agent: Callable[..., Any]) -> list[Any]:
    rows = [line.split() for line in read_lines(path) if not line.lower().startswith("version")]
    places = [[int(field) for field in row[-5:-1]] for row in rows[:count]]
    return [agent(f"a{i}", (y0, x0), (y1, x1)) for i, (x0, y0, x1, y1) in enumerate(places)]


def solve(request: Request, solver: Any, problem: Any, grid: Any, agent: Any) -> Any:
    """Builds the problem with the library's three types, solves it and writes the paths."""
    agents = read_agents(request["scen"], int(request["agents"]), agent)
    instance = problem(grid(read_walls(request["map"])), agents)
    began = time.perf_counter()
    solution = solver.solve(instance)
    print("solve_time_s", time.perf_counter() - began)
    if solution is not None:
        print("cost", solution.sum_of_costs)
        with open(request["solution"], "w") as file:
            for i, each in enumerate(agents):
                cells = "->".join(f"({row},{column})" for row, column in solution.paths[each.name])
                print(f"Agent {i}: {cells}", file=file)
    return solution
