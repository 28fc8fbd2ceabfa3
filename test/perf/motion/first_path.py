#!/usr/bin/env python3
"""CPU time to the first valid path on the corpus's Panda problems, beside plain OMPL with FCL.

Build the baseline first: cmake --build build --target perf_plain_ompl
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Row = dict[str, Any]

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("OPBENCH_BUILD", ROOT / "build"))
MOTION = Path(os.environ.get("OPBENCH_CORPUS", ROOT.parent / "shared/corpus")).resolve() / "motion"
MODELS = {"meshes": "panda.urdf", "spheres": "panda_spherized.urdf"}


def sweep(model: str, planners: list[Row], runs: int) -> list[Row]:
    """Each problem is run by all planners in turn, so that they share the machine's moods."""
    robot = MOTION / "robots/panda"
    group = {
        "robot": {"urdf": str(robot / MODELS[model]), "srdf": str(robot / "panda.srdf")},
        "problem_dirs": [str(MOTION / "problems/*_panda")],
        "planners": planners,
    }
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "suite.json")
        keys = {"name": "first-path", "runs": runs, "timeout_s": 10, "groups": [group]}
        suite.write_text(json.dumps(keys))
        command: list[str | Path] = [BUILD / "bin/opbench", "run", suite, "-q", "-o", folder]
        command += ["--fail-on", "not-installed,error", "--plugin-dir", BUILD / "test/perf/motion"]
        made = subprocess.check_output(command, text=True).splitlines()[-1]
        return [json.loads(line) for line in Path(made, "rows.jsonl").read_text().splitlines()]


def vamp_median_ms() -> float:
    with open(MOTION / "peer-times.tsv") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return next(float(row["median_ms"]) for row in rows if row["planner"].startswith("VAMP"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--steps", nargs="*", type=float, default=[0.005], help="the baseline's")
    parser.add_argument("--ranges", nargs="+", type=float, default=[0.75], help="the baseline's")
    parser.add_argument("--own-ranges", nargs="*", type=float, default=[], help="further ones")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    ours: Row = {"adapter": "ompl", "planner": "RRTConnect"}
    planners = [ours] + [ours | {"options": {"range": reach}} for reach in given.own_ranges]
    planners += [
        ours | {"adapter": "plain-ompl", "options": {"step": step, "range": reach}}
        for step in given.steps
        for reach in given.ranges
    ]
    for model in given.models:
        rows = sweep(model, planners, given.runs)
        medians: list[float] = []
        for planner in planners:
            key = (planner["adapter"], planner.get("options"))
            own = [row for row in rows if (row["adapter"], row.get("config")) == key]
            # A run with no path counts as its whole budget.
            times = [1e3 * row.get("metrics", {}).get("first_path_cpu_s", 10) for row in own]
            medians.append(statistics.median(times))
            outcomes = [row["outcome"] for row in own]
            print(
                f"{model} {key[0]} {key[1] or ''}: {outcomes.count('solved')}/{len(own)} solved, "
                f"{outcomes.count('invalid')} invalid; median {medians[-1]:.3f} ms "
                f"({medians[-1] / medians[0]:.1f}x ours), "
                f"95th percentile {statistics.quantiles(times, n=20)[-1]:.2f} ms; with loading "
                f"{1e3 * statistics.median(row['cpu_time_s'] for row in own):.1f} ms",
                flush=True,
            )
        if model == "spheres":
            print(f"ours over VAMP's recorded median: {medians[0] / vamp_median_ms():.1f}x")


if __name__ == "__main__":
    main()
