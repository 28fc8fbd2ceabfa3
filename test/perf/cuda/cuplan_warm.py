"""Prints the median milliseconds of a call of cuplan, once it has its context and its kernels.

Usage: cuplan_warm.py distances|prioritized|pibt BACKEND MAP SCEN AGENTS
"""

import statistics
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "plugins/command/adapters/shims"))


def main(what: str, backend: str, map_file: str, scen_file: str, count: str) -> None:
    import cuplan
    import movingai

    grid = cuplan.Grid(movingai.read_walls(map_file))
    agents = movingai.read_agents(scen_file, int(count), cuplan.Agent)
    problem = cuplan.Problem(grid, agents)
    goals = [agent.goal for agent in agents]
    calls: dict[str, Callable[[], object]] = {
        "distances": lambda: cuplan.distance_maps(grid, goals, backend),
        "prioritized": lambda: cuplan.PrioritizedPlanning(backend=backend).solve(problem),
        "pibt": lambda: cuplan.PIBT(backend=backend).solve(problem),
    }
    call = calls[what]
    if call() is None:
        raise SystemExit("cuplan found no solution")
    print(1000 * statistics.median(timeit.repeat(call, number=1, repeat=3)))


if __name__ == "__main__":
    main(*sys.argv[1:])
