"""The shim of the adapter cuplan."""

from __future__ import annotations

import movingai
import shim


def probe(request: shim.Request) -> list[str]:
    backend = request["options"]["backend"]
    if backend not in ("cpu", "cuda"):
        shim.leave(shim.REFUSED, f"the backend is cpu or cuda, not {backend}")
    cuplan = shim.require("cuplan")
    shim.require("numpy")
    if backend == "cpu":
        return []
    if not cuplan.cuda_available():
        shim.leave(shim.SKIPPED, "cuplan finds no working CUDA device, or no CuPy")
    shim.require("cupy")
    return ["gpu"]


def solve(request: shim.Request) -> None:
    import cuplan

    solver_type = cuplan.PIBT if request["planner"] == "pibt" else cuplan.PrioritizedPlanning
    solver = solver_type(**shim.arguments_for(solver_type, request))
    movingai.solve(request, solver, cuplan.Problem, cuplan.Grid, cuplan.Agent)


shim.main(probe, solve)
