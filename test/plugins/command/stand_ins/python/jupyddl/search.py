from types import SimpleNamespace


class Planner:
    def search(self, task, heuristic):
        plan = [SimpleNamespace(base_name=name) for name in ("flip()", "__reach-goal__")]
        stats = SimpleNamespace(expanded=1, generated=2, evaluated=len(heuristic or ""))
        return SimpleNamespace(solved=True, plan=plan, cost=1, stats=stats)


PLANNERS = {"bfs": Planner, "astar": Planner}
