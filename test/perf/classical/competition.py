#!/usr/bin/env python3
"""Measures `optimal` beside Scorpion, and `anytime` beside Fast Downward's `lama`.

OPBENCH_SCORPION and OPBENCH_FAST_DOWNWARD are the paths of their drivers, and
OPBENCH_DOWNWARD_BENCHMARKS that of a checkout of aibasel/downward-benchmarks.

Other options, such as --jobs, are passed to `opbench run`.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from peers import Row, sweep

BUDGET_S = 10
LAMA = {"adapter": "fast-downward", "planner": "lama"}

# Where a set takes its problems from each domain, whose problems grow harder in natural order.
POSITIONS = {"tuning": [3 / 8], "report": [1 / 4, 1 / 2]}


def scorpion() -> dict[str, Any]:
    """Its alias `scorpion`, with the times that are meant for 30 minutes scaled to the budget."""
    scale = BUDGET_S / 1800
    patterns = f"sys_scp(max_time={100 * scale:.3f}, max_time_per_restart={10 * scale:.3f})"
    search = (
        f"astar(scp_online([projections({patterns}), cartesian(max_time={100 * scale:.3f})],"
        f" saturator=perimstar, max_time={1000 * scale:.3f}, interval=10K, orders=greedy_orders()),"
        " pruning=limited_pruning(pruning=atom_centric_stubborn_sets(),"
        " min_required_pruning_ratio=0.2))"
    )
    return {"adapter": "scorpion", "planner": "search", "options": {"search": search}}


# For each of our planners: the suite of suites.py, its peer, and our own budgets.
CONTESTS = {
    "optimal": ("optimal_strips", scorpion(), [BUDGET_S / 2, BUDGET_S]),
    "anytime": ("satisficing_strips", LAMA, [BUDGET_S / 2]),
}


def natural_order(path: Path) -> list[Any]:
    return [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def tasks(root: Path, suite: str, positions: list[float]) -> list[str]:
    """Problems from the latest edition of each domain, as FOLDER:PROBLEM."""
    folders = json.loads(subprocess.check_output([sys.executable, root / "suites.py", suite]))
    latest = {re.sub(r"(-(opt|sat)?\d\d)?(-strips|-adl)?$", "", name): name for name in folders}
    chosen = []
    for folder in latest.values():
        files = (root / folder).glob("*.pddl")
        problems = sorted((file for file in files if "domain" not in file.name), key=natural_order)
        chosen += [f"{folder}:{problems[int(at * len(problems))].name}" for at in positions]
    return chosen


def summarize(rows: list[Row]) -> None:
    """A run's quality is the lowest cost of any run over its own, and 0 if it is unsolved."""
    costs: dict[str, dict[str, float]] = {}
    for row in rows:
        solved = costs.setdefault(f"{row['adapter']} {row['planner']}, {row['timeout_s']} s", {})
        if row["outcome"] == "solved":
            solved[row["instance"]] = row["cost"]
        elif row["outcome"] not in ("timeout", "memory", "unsolved"):
            print(f"{row['adapter']} on {row['instance']}: {row['outcome']}, {row['error']}")
    total = len({row["instance"] for row in rows})
    for name, solved in costs.items():
        best = {task: min(c[task] for c in costs.values() if task in c) for task in solved}
        quality = sum(best[task] / cost if cost else 1 for task, cost in solved.items())
        cheapest = sum(best[task] == cost for task, cost in solved.items())
        print(f"{name}: {len(solved)} of {total} solved, {cheapest} at the lowest cost,", end=" ")
        print(f"quality score {quality:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("planner", choices=CONTESTS)
    parser.add_argument("--tasks", choices=POSITIONS, default="report")
    parser.add_argument("--only", choices=["ours", "peer"])
    parser.add_argument("-o", "--out", type=Path, default=Path("results/perf"))
    arguments, options_of_run = parser.parse_known_args()
    standard_suite, peer, budgets = CONTESTS[arguments.planner]
    entries = [] if arguments.only == "ours" else [(peer, float(BUDGET_S))]
    if arguments.only != "peer":
        entries += [({"planner": arguments.planner}, budget) for budget in budgets]
    root = Path(os.environ["OPBENCH_DOWNWARD_BENCHMARKS"]).resolve()
    chosen = tasks(root, standard_suite, POSITIONS[arguments.tasks])
    if arguments.tasks == "tuning":  # in a small domain, two positions can be the same problem
        reported = tasks(root, standard_suite, POSITIONS["report"])
        chosen = [task for task in chosen if task not in reported]
    # A group for each task and planner, so that the planners take turns.
    common = {"adapter": "classical", "corpus_root": str(root)}
    groups = [
        common | {"instances": [task], "planners": [entry], "timeout_s": budget}
        for task in chosen
        for entry, budget in entries
    ]
    suite = {"name": "classical-competition", "seeds": [0], "memory_limit_mb": 4096, "grace_s": 1}
    summarize(sweep(json.dumps(suite | {"groups": groups}), arguments.out, *options_of_run))


if __name__ == "__main__":
    main()
