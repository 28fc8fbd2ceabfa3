"""The shim of the adapter jupyddl."""

from __future__ import annotations

import re
import time

import shim

ADMISSIBLE = {"blind", "hmax", "lmcut", "h1", "h2", "hm"}


def probe(request: shim.Request) -> list[str]:
    shim.require("jupyddl")
    planner = request["planner"]
    optimal = planner in ("astar", "idastar") and request["heuristic"] in ADMISSIBLE
    return ["optimal"] if optimal or planner == "dijkstra" else []


def solve(request: shim.Request) -> None:
    import jupyddl
    from jupyddl.search import PLANNERS

    began = time.perf_counter()
    task = jupyddl.build_task(request["domain"], request["problem"])
    arguments = shim.arguments_for(PLANNERS[request["planner"]], request)
    planner = PLANNERS[request["planner"]](**arguments)
    name = request["heuristic"]
    result = planner.search(task, jupyddl.heuristics.make_heuristic(name, task) if name else None)
    print("solve_time_s", time.perf_counter() - began)
    for counter in ("expanded", "generated", "evaluated"):
        print(counter, getattr(result.stats, counter))
    if result.solved:
        print("cost", result.cost)
        with open(request["solution"], "w") as file:
            # Its operators are named move(a,b); some exist only inside the compiled task.
            for operator in task.visible_plan(result.plan):
                print("(" + " ".join(re.findall(r"[^(),\s]+", operator.base_name)) + ")", file=file)


shim.main(probe, solve)
