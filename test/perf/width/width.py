#!/usr/bin/env python3
"""Times every command of the driver and every entry point of the library, on fresh inputs.

A peer is timed beside its counterpart if its variable is set: OPBENCH_VAL, OPBENCH_FAST_DOWNWARD,
OPBENCH_LACAM, and OPBENCH_LAB, which names a checkout of Downward Lab. The peers are left out at
the tenfold size, where some of them take many minutes.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from inputs import SIZES, Size, write_all

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("OPBENCH_BUILD", HERE.parents[2] / "build"))
DRIVER = str(BUILD / "bin/opbench")
LAB_RUNS = 100  # its time for more is scaled up from this many


@dataclass(frozen=True)
class Case:
    name: str
    arguments: str
    peer: str = ""  # the variable that names it
    peer_arguments: str = ""
    peer_factor: float = 1


def driver(arguments: str) -> str:
    return subprocess.check_output([DRIVER, *shlex.split(arguments)], text=True).splitlines()[-1]


def first_row(sweep: str) -> dict[str, object]:
    with open(f"{sweep}/rows.jsonl") as rows:
        return dict(json.loads(rows.readline()))


def prepare() -> None:
    """The solutions and sweeps that the cases read."""
    for family, name in [("mapf", "paths.txt"), ("motion", "path.json")]:
        solutions = Path(driver(f"run -q {family}.json"), "solutions.txt").read_text()
        Path(name).write_text(solutions.partition("\n")[2])
    for shard in range(1, 4):
        driver(f"run -q many.json --shard {shard}/3 -o shards")
    Path(driver("merge shards")).rename("sweep")
    # The same rows a thousand years earlier, since no row counts as evidence for itself.
    with open("sweep/rows.jsonl") as rows, open("baseline.jsonl", "w") as baseline:
        baseline.writelines(row.replace('"timestamp_utc":"2', '"timestamp_utc":"1') for row in rows)


def cases(size: Size) -> list[Case]:
    pddl = "domain.pddl problem.pddl"
    lacam = f"-m hall.map -i hall.scen -N {size.agents} -t 120 -o out/paths.txt"
    downward = f"--alias lama-first {pddl}"
    plan = f"{pddl} plan.txt"
    temporal = "temporal/domain.pddl temporal/problem.pddl temporal/plan.txt"
    pair = "--pair lacam --pair cbs"
    proving = [] if size == SIZES["tenfold"] else ["optimal", "anytime"]  # these take too long
    plots = ["cactus", "box", "anytime"]
    path = "arm.urdf arm.srdf desk.yaml request.json path.json"
    few = min(size.runs, LAB_RUNS)
    kinds = ["text", "markdown", "latex", "csv", "json", "junit", "rows"]
    return [
        Case("run, many", "run -q many.json -o out", "LAB", f"run out {few}", size.runs / few),
        Case("run, classical", "run -q classical.json -o out", "FAST_DOWNWARD", downward),
        *(Case(f"run, {planner}", f"run -q {planner}.json -o out") for planner in proving),
        Case("run, MAPF", "run -q mapf.json -o out", "LACAM", lacam),
        Case("run, motion", "run -q motion.json -o out"),
        Case("run, LazyRRTConnect", "run -q lazy.json -o out"),
        Case("run --reuse", "run -q many.json --reuse sweep -o out"),
        Case("run --check-problems", "run --check-problems many.json"),
        Case("run --dry-run", "run --dry-run --json many.json"),
        Case("resume", "resume -q sweep"),
        Case("rerun", "rerun -q sweep --planner lacam -o out"),
        Case("merge", "merge shards -o out"),
        Case("replay", f"replay sweep {first_row('sweep')['run_id']}"),
        Case("validate classical", f"validate classical {plan}", "VAL", plan),
        Case("validate temporal", f"validate classical {temporal}", "VAL", temporal),
        Case("validate mapf", "validate mapf hall.map hall.scen paths.txt"),
        Case("validate motion", f"validate motion {path}"),
        *(Case(f"report, {each}", f"report sweep --by instance --format {each}") for each in kinds),
        Case("report, ompl", "report sweep --format ompl -o out"),
        Case("table", "table sweep --measure cost --by instance --format latex"),
        Case("table --pair", f"table sweep --measure wall_time_s {pair}"),
        *(Case(f"plot {kind}", f"plot {kind} sweep -o out/plot.svg") for kind in plots),
        Case("plot scatter, PDF", f"plot scatter sweep {pair} -o out/plot.pdf"),
        Case("site", "site sweep -o out/site", "LAB", "report out/lab sweep/rows.jsonl"),
        Case("compare", "compare baseline.jsonl sweep"),
        Case("compare --pair", "compare sweep --pair prioritized --pair cbs"),
    ]


def cases_without_input() -> list[Case]:
    plugin = shlex.quote(str(BUILD / "lib/opbench/plugins/mapf.so"))
    return [
        Case("adapters", "adapters"),
        Case("families", "families"),
        Case("env", "env"),
        Case("check-plugin", f"check-plugin {plugin} --planner lacam"),
    ]


def measure(command: list[str]) -> tuple[float, float]:
    """The median milliseconds of about a second of runs, and the peak MB of its largest process."""

    def times(runs: int, words: list[str]) -> float:
        fresh = "--prepare=sh -c 'rm -rf out; mkdir out'"
        hyperfine = ["hyperfine", "-N", f"--runs={runs}", fresh, "--export-json=times.json"]
        subprocess.run([*hyperfine, shlex.join(words)], capture_output=True, check=True)
        return float(json.loads(Path("times.json").read_text())["results"][0]["median"])

    seconds = times(1, ["time", "--format=%M", "--output=peak.txt", *command])
    if seconds < 2:
        seconds = times(max(3, min(50, int(1 / seconds))), command)
    return 1000 * seconds, int(Path("peak.txt").read_text()) / 1024


def peer_command(case: Case) -> list[str]:
    program = os.environ.get(f"OPBENCH_{case.peer}")
    lab = ["env", f"PYTHONPATH={program}", sys.executable, str(HERE / "lab_experiment.py")]
    words = shlex.split(case.peer_arguments)
    return [] if not program else lab + words if case.peer == "LAB" else [program, *words]


def time_driver(size: str, chosen: list[Case]) -> None:
    for case in chosen:
        milliseconds, peak = measure([DRIVER, *shlex.split(case.arguments)])
        beside = "| | |"
        if size != "tenfold" and (command := peer_command(case)):
            try:
                theirs = measure(command)[0] * case.peer_factor
                beside = f"{case.peer} | {theirs:.1f} | {theirs / milliseconds:.1f} |"
            except subprocess.CalledProcessError:
                beside = f"{case.peer} | failed | |"
                print(f"This failed: {shlex.join(command)}", file=sys.stderr)
        print(f"| {case.name} | {size} | {milliseconds:.1f} | {peak:.0f} | {beside}", flush=True)


def time_library(size: str) -> None:
    command = [BUILD / "test/perf/width/entry_points"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        for line in program.stdout or []:
            name, milliseconds = line.split("\t")
            print(f"| `{name}` | {size} | {float(milliseconds):.3f} | | | | |", flush=True)
    if program.returncode != 0:
        raise SystemExit("entry_points failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["small", "large"])
    parser.add_argument("--seed", type=int, default=1, help="another draws other inputs")
    parser.add_argument("--only", default="", help="just the commands whose names hold this")
    given = parser.parse_args()
    print("| What | Size | ms | Peak MB | Peer | ms | Ratio |\n|---|---|---:|---:|---|---:|---:|")
    for size in given.sizes:
        with tempfile.TemporaryDirectory() as work:
            os.chdir(work)
            write_all(Path(work), SIZES[size], given.seed)
            prepare()
            chosen = cases(SIZES[size]) + (cases_without_input() if size == "small" else [])
            time_driver(size, [case for case in chosen if given.only in case.name])
            if not given.only:
                time_library(size)
            os.chdir(HERE)


if __name__ == "__main__":
    main()
