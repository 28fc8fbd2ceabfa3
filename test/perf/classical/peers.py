#!/usr/bin/env python3
"""Measures the classical validator beside VAL, and the planner beside Fast Downward.

OPBENCH_VAL is the path of Validate, OPBENCH_FAST_DOWNWARD that of fast-downward.py, and
OPBENCH_DOWNWARD_BENCHMARKS that of a checkout of the competition tasks.

Other options, such as --jobs, are passed to `opbench run`.
"""

import argparse
import csv
import json
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HERE = Path(__file__).resolve().parent
DRIVER = Path(os.environ.get("OPBENCH_BUILD", HERE.parents[2] / "build")) / "bin/opbench"
ROOTS = {
    "../../../../shared/corpus": "OPBENCH_CORPUS",
    "../../../../downward-benchmarks": "OPBENCH_DOWNWARD_BENCHMARKS",
}


def root(default: str) -> Path:
    return Path(os.environ.get(ROOTS[default], HERE / default)).resolve()


CORPUS = root("../../../../shared/corpus")


def sweep(text: str, results: Path, *options: str) -> list[Row]:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as suite:
        suite.write(text)
        suite.flush()
        command: list[str | Path] = [DRIVER, "run", "-q", suite.name, "-o", results, *options]
        folder = subprocess.check_output(command, text=True).splitlines()[-1]
    rows = [json.loads(line) for line in Path(folder, "rows.jsonl").read_text().splitlines()]
    for row in rows:
        if row["outcome"] == "not-installed":
            raise SystemExit(f"{row['adapter']}: {row['error'] or row['note']}")
    long = [row for row in rows if (row.get("wall_time_s") or 0) > 1]
    if long:
        share = sum(row["cpu_time_s"] for row in long) / sum(row["wall_time_s"] for row in long)
        print(f"Long runs had {share:.0%} of a core.")
    return rows


def run_suite(name: str, results: Path, *options: str) -> list[Row]:
    text = (HERE / f"{name}.yaml").read_text()
    for default in ROOTS:
        text = text.replace(default, str(root(default)))
    return sweep(text, results, *options)


def pairs(rows: list[Row], search: str = "") -> Iterator[tuple[Row, Row]]:
    """Each of our rows with Fast Downward's for the same task. Its variant names its search."""
    theirs = {(r["instance"], r["variant"]): r for r in rows if r["adapter"] != "classical"}
    for row in rows:
        if row["adapter"] == "classical" and row["heuristic"] == search:
            yield row, theirs[row["instance"], search]


def metric(row: Row, name: str) -> float:
    return float(row.get("metrics", {}).get(name, 0))


def summarize(what: str, ratios: list[float]) -> None:
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"{what}: {mean:.2f}x ({min(ratios):.2f} to {max(ratios):.2f}, {len(ratios)} tasks)")


def both_solved(rows: list[Row], search: str = "") -> list[tuple[Row, Row]]:
    return [(a, b) for a, b in pairs(rows, search) if a["outcome"] == b["outcome"] == "solved"]


def summarize_whole_runs(solved: list[tuple[Row, Row]]) -> None:
    summarize("  whole run, CPU time", [b["cpu_time_s"] / a["cpu_time_s"] for a, b in solved])


def validate(results: Path, *_: str) -> None:
    export = results / "hyperfine.json"
    for folder, problem, plan in [
        ("nomystery-sat11-strips", "p09", "greedy"),
        ("visitall-sat11-strips", "problem50", "tour9994"),
        ("gripper", "prob01", "lama"),
    ]:
        files = [f"pddl/{folder}/domain.pddl", f"pddl/{folder}/{problem}.pddl"]
        files.append(f"pddl-plans/{folder}/{problem}.{plan}.plan")
        programs = [[os.environ["OPBENCH_VAL"]], [str(DRIVER), "validate", "classical"]]
        command = ["hyperfine", "-N", "--warmup=10", "--min-runs=50", f"--export-json={export}"]
        for program in programs:
            command.append(shlex.join(program + [str(CORPUS / file) for file in files]))
        subprocess.run(command, check=True, capture_output=True)
        val, ours = (1000 * run["median"] for run in json.loads(export.read_text())["results"])
        print(f"{folder}/{problem}: VAL {val:.2f} ms, opbench {ours:.2f} ms, {val / ours:.2f}x")


def grounding(results: Path, *options: str) -> None:
    runs: dict[str, list[tuple[Row, Row]]] = {}
    for ours, theirs in pairs(run_suite("grounding", results, *options)):
        runs.setdefault(ours["instance"], []).append((ours, theirs))
    for instance, repeated in runs.items():
        theirs = repeated[0][1]
        seconds = statistics.median(metric(ours, "grounding_time_s") for ours, _ in repeated)
        memory = max(metric(ours, "grounding_peak_rss_mb") for ours, _ in repeated)
        their_seconds = metric(theirs, "translator_time_s")
        print(
            f"{instance}: translator {their_seconds:.2f} s, {theirs['peak_rss_mb']:.0f} MiB; "
            f"opbench {seconds:.3f} s, {memory:.0f} MiB; {their_seconds / seconds:.0f}x, "
            f"{memory / theirs['peak_rss_mb']:.0%} of the memory"
        )


def searches(results: Path, *options: str) -> None:
    def speedup(ours: Row, theirs: Row) -> float:
        # Fast Downward reports CPU time, and we report elapsed time.
        share = float(ours["cpu_time_s"] / ours["wall_time_s"])
        return metric(theirs, "search_time_s") / (metric(ours, "search_time_s") * share)

    def is_decided(row: Row) -> bool:
        return bool(row["outcome"] == "solved" or row["claimed_unsolvable"])

    rows = run_suite("searches", results, *options)
    for search in ["blind", "lmcut", "hff"]:
        long = [(a, b) for a, b in pairs(rows, search) if metric(b, "search_time_s") > 1]
        print(search)
        decided = [(a, b) for a, b in long if is_decided(a) and is_decided(b)]
        summarize("  search alone, where both finish", [speedup(a, b) for a, b in decided])
        rates = [speedup(a, b) * a["evaluated"] / b["evaluated"] for a, b in long]
        summarize("  search alone, per evaluated state", rates)
        summarize_whole_runs(both_solved(rows, search))


def compare_coverage(rows: list[Row]) -> None:
    for adapter in ["classical", "fast-downward"]:
        own = [row for row in rows if row["adapter"] == adapter]
        missed = [row["instance"] for row in own if row["outcome"] != "solved"]
        print(f"{adapter}: {len(own) - len(missed)} of {len(own)}; not {', '.join(missed)}")
    solved = both_solved(rows)
    summarize_whole_runs(solved)
    summarize("  our cost over theirs", [a["cost"] / b["cost"] for a, b in solved if b["cost"]])


def optimal(results: Path, *options: str) -> None:
    def astar(tasks: list[dict[str, str]], heuristic: str) -> dict[str, Row]:
        instances = [
            {"dir": str(CORPUS), "domain": t["domain"], "problem": t["problem"], "id": t["problem"]}
            for t in tasks
        ]
        planners = [{"planner": "astar", "heuristic": heuristic}]
        groups = [{"adapter": "classical", "instances": instances, "planners": planners}]
        suite = {"name": "classical-optimal", "seeds": [0], "timeout_s": 10, "groups": groups}
        return {row["instance"]: row for row in sweep(json.dumps(suite), results, *options)}

    with open(CORPUS / "pddl/optimal-costs.tsv") as file:
        tasks = list(csv.DictReader(file, delimiter="\t"))
    rows = astar(tasks, "lmcut")
    rows |= astar([task for task in tasks if rows[task["problem"]]["outcome"] == "error"], "blind")
    found = {
        name: "unsolvable" if row["claimed_unsolvable"] else str(row.get("cost"))
        for name, row in rows.items()
    }
    matched = sum(found[task["problem"]] == task["optimal_cost"] for task in tasks)
    print(f"{matched} of {len(tasks)} match; the slowest:")
    for row in sorted(rows.values(), key=lambda row: -float(row["wall_time_s"]))[:3]:
        print(f"  {row['instance']}, {row['heuristic']}: {row['wall_time_s']:.2f} s")


PARTS: dict[str, Callable[..., None]] = {
    "validate": validate,
    "grounding": grounding,
    "searches": searches,
    "coverage": lambda *given: compare_coverage(run_suite("coverage", *given)),
    "unseen": lambda *given: compare_coverage(run_suite("unseen", *given)),
    "optimal": optimal,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("-o", "--out", type=Path, default=Path("results/perf"))
    arguments, options_of_run = parser.parse_known_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    PARTS[arguments.part](arguments.out, *options_of_run)
