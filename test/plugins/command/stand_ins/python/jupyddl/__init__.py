"""The part of jupyddl's interface that the shim uses."""

from types import SimpleNamespace

__version__ = "2.4.0"

heuristics = SimpleNamespace(make_heuristic=lambda name, task: name)


def build_task(domain, problem):
    return SimpleNamespace(visible_plan=lambda plan: plan[:-1])
