"""What the shims share. Each is called with `probe` or `solve`, and the request as JSON."""

from __future__ import annotations

import importlib
import inspect
import json
import os
import sys
from typing import Any, Callable, Dict, NoReturn

Request = Dict[str, Any]

# The adapter files give these exit statuses their meaning.
NOT_INSTALLED = 3
SKIPPED = 4
REFUSED = 5
OUT_OF_MEMORY = 6


def leave(status: int, reason: str) -> NoReturn:
    print(reason)
    sys.exit(status)


def require(package: str) -> Any:
    """Imports a package and prints its version."""
    try:
        module = importlib.import_module(package)
    except ImportError as error:
        leave(NOT_INSTALLED, f"{sys.executable} cannot import {package}: {error}")
    print("version of", package, getattr(module, "__version__", "unknown"))
    return module


def arguments_for(solver: Callable[..., Any], request: Request) -> dict[str, Any]:
    """The suite's options, with the seed and the time limit if the solver takes them."""
    accepted = inspect.signature(solver).parameters
    arguments = {name: value for name, value in request["options"].items() if value is not None}
    for name in arguments.keys() - accepted.keys():
        leave(REFUSED, f"this version of {request['planner']} has no option {name}")
    # Where the seed draws the problem, the solver keeps its own, as it does in openplan-bench.
    if "seed" in accepted and "generator" not in request:
        arguments["seed"] = request["seed"]
    if "time_limit" in accepted:
        arguments["time_limit"] = request["time_limit_s"]
    return arguments


def main(probe: Callable[[Request], list[str]], solve: Callable[[Request], None]) -> None:
    """`probe` returns the configuration's claims."""
    request = json.loads(sys.argv[2])
    if sys.argv[1] == "probe":
        print("version of python", sys.version.split()[0])
        print("claims:", *probe(request))
        return
    try:
        solve(request)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)  # an orderly exit would need memory too
