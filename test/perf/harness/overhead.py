#!/usr/bin/env python3
"""Measures what the harness costs for each run, beside `hyperfine -N /bin/true`."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("OPBENCH_BUILD", Path(__file__).parents[3] / "build"))
HERE = BUILD / "test/perf/harness"


def bin_true_ms(work: Path) -> float:
    export = work / "hyperfine.json"
    command = ["hyperfine", "-N", "--warmup=200", "--runs=3000", f"--export-json={export}"]
    subprocess.run([*command, "/bin/true"], check=True, capture_output=True)
    return 1000 * float(json.loads(export.read_text())["results"][0]["mean"])


def sweep(work: Path, planner: str, runs: int, large_host: bool) -> tuple[float, list[Any]]:
    """Returns the seconds from suite file to last synced row, and the rows."""
    group = {"adapter": "idle", "scenarios": ["step.scen"], "planners": [planner]}
    suite = work / "suite.json"
    keys = {"name": "s", "seeds": [0], "repetitions": runs, "groups": [group]}
    suite.write_text(json.dumps(keys))
    driver: list[str | Path] = [BUILD / "bin/opbench", "run", "-q", suite, "-o", work]
    began = time.perf_counter()
    lines = subprocess.check_output(
        [HERE / "large_host", suite, work] if large_host else driver,
        env={**os.environ, "OPBENCH_PLUGIN_PATH": str(HERE)},
        text=True,
    ).splitlines()
    seconds = float(lines[0]) if large_host else time.perf_counter() - began
    with open(Path(lines[-1], "rows.jsonl")) as file:
        rows = [json.loads(line) for line in file]
    assert len(rows) == runs and all(row["outcome"] == "solved" for row in rows)
    return seconds, rows


def measure(work: Path) -> None:
    (work / "step.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (work / "step.scen").write_text("version 1\n0\tstep.map\t2\t1\t0\t0\t1\t0\t1\n")
    print("| Runs | Host | ms per run | /bin/true, ms | Ratio | Largest peak_rss_mb |")
    print("|---:|---|---:|---:|---:|---:|")
    for runs, large_host in [(10_000, False), (100_000, False), (10_000, True)]:
        before = bin_true_ms(work)
        seconds, rows = sweep(work, "trivial", runs, large_host)
        baseline = (before + bin_true_ms(work)) / 2
        each = 1000 * seconds / runs
        print(
            f"| {runs:,} | {'a program that holds 1 GiB' if large_host else 'the driver'} "
            f"| {each:.3f} | {baseline:.3f} | {each / baseline:.2f} "
            f"| {max(row['peak_rss_mb'] for row in rows):.1f} |"
        )
    _, rows = sweep(work, "spin", 300, large_host=False)
    for field in ["wall_time_s", "cpu_time_s"]:
        median = statistics.median(row[field] for row in rows)
        print(f"A spin of 10 ms: median {field} {median:.6f}, off by {median / 0.01 - 1:+.2%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))
