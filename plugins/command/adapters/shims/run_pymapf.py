"""The shim of the adapter pymapf."""

from __future__ import annotations

from typing import Any

import movingai
import shim


def make_solver(pymapf: Any, request: shim.Request) -> Any:
    if request["planner"] not in pymapf.available_solvers():
        shim.leave(shim.NOT_INSTALLED, f"this version of pymapf has no {request['planner']}")
    solver_type = type(pymapf.get_solver(request["planner"]))
    return pymapf.get_solver(request["planner"], **shim.arguments_for(solver_type, request))


def probe(request: shim.Request) -> list[str]:
    make_solver(shim.require("pymapf"), {**request, "seed": 0, "time_limit_s": 1})
    return {"cbs": ["optimal"], "lns": ["anytime"]}.get(request["planner"], [])


def solve(request: shim.Request) -> None:
    import pymapf

    solver = make_solver(pymapf, request)
    solution = movingai.solve(request, solver, pymapf.MAPFProblem, pymapf.GridMap, pymapf.Agent)
    if solution is not None:
        print("expanded", solution.expansions)


shim.main(probe, solve)
