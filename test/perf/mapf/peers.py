#!/usr/bin/env python3
"""Runs one of the suites in this folder, and prints our planner's figures beside its peers'.

The peers' programs are named by OPBENCH_PEER_LACAM, OPBENCH_PEER_LACAM0, OPBENCH_PEER_LACAM3,
OPBENCH_PEER_CBSH2_RTC, OPBENCH_EECBS and OPBENCH_MAPF_LNS2.

The suite `movingai` has no file. It is made from the folder OPBENCH_MOVINGAI, which holds the
benchmark's maps in maps/ and its random scenarios in scen/.

Other options, such as --jobs, are passed to `opbench run`.
"""

import argparse
import json
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HERE = Path(__file__).resolve().parent
DRIVER = Path(os.environ.get("OPBENCH_BUILD", HERE.parents[2] / "build")) / "bin/opbench"
CORPUS_IN_SUITES = "../../../../shared/corpus"
CORPUS = Path(os.environ.get("OPBENCH_CORPUS", HERE / CORPUS_IN_SUITES)).resolve()


def movingai_suite(scenario: int) -> str:
    """On every map, 60% and all of a scenario's agents: lns for 5 s, and lacam3 for its 10 s."""
    folder = Path(os.environ.get("OPBENCH_MOVINGAI", CORPUS / "mapf")).resolve()
    peer = {"adapter": "peer-lacam3", "planner": "lacam3"}
    groups = []
    for path in sorted(folder.glob(f"scen/*-random-{scenario}.scen")):
        agents = len(path.read_text().splitlines()) - 1
        for count in (round(0.6 * agents), agents):
            instance = {"adapter": "mapf", "scenarios": [str(path)], "agent_counts": [count]}
            groups.append(instance | {"timeout_s": 5, "planners": ["lns"]})
            groups.append(instance | {"planners": [peer]})
    if not groups:
        raise SystemExit(f"{folder}/scen has no file *-random-{scenario}.scen")
    # lacam3 overruns its own limit, and starts several threads.
    limits = {"timeout_s": 30, "memory_limit_mb": 10240, "cores": 1}
    return json.dumps({"name": "mapf-movingai", "seeds": [0], **limits, "groups": groups})


def suite_text(name: str, scenario: int) -> str:
    if name == "movingai":
        return movingai_suite(scenario)
    text = (HERE / f"{name}.yaml").read_text().replace(CORPUS_IN_SUITES, str(CORPUS))
    return text.replace("-random-1.scen", f"-random-{scenario}.scen")


def run_suite(name: str, scenario: int, results: Path, options: list[str]) -> Path:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as suite:
        suite.write(suite_text(name, scenario))
        suite.flush()
        command: list[str | Path] = [DRIVER, "run", "-q", suite.name, "--plugin-dir", HERE]
        command += ["-o", results, *options]
        return Path(subprocess.check_output(command, text=True).splitlines()[-1])


def rows_by_instance(sweep: Path) -> dict[str, dict[str, list[Row]]]:
    """The rows of each instance and adapter."""
    table: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for line in (sweep / "rows.jsonl").read_text().splitlines():
        row = json.loads(line)
        if row["outcome"] == "not-installed":
            raise SystemExit(row["error"] or row["note"])
        table[row["instance"]][row["adapter"]].append(row)
    return table


def instances(sweep: Path) -> Iterator[tuple[str, list[Row], list[list[Row]]]]:
    """Each instance's name, our rows, and the rows of each peer that solved it every time."""
    for name, by_adapter in rows_by_instance(sweep).items():
        solved = {
            adapter: rows
            for adapter, rows in by_adapter.items()
            if all(row["outcome"] == "solved" for row in rows)
        }
        for adapter in sorted(by_adapter.keys() - solved.keys()):
            print(f"{name} is not solved by {adapter}", file=sys.stderr)
        if "mapf" in solved and len(solved) > 1:
            yield name, solved.pop("mapf"), list(solved.values())


def median(rows: list[Row], figure: Callable[[Row], float]) -> float:
    return statistics.median(map(figure, rows))


def cost(row: Row) -> float:
    return float(row["cost"])


def solve_time_s(row: Row) -> float:
    """Processor time for us, with reading and writing; each peer's own figure, with its tables."""
    metrics = row["metrics"]
    if row["adapter"] == "mapf":
        return float(row["cpu_time_s"])
    if "whole_ms" not in metrics:
        return float(metrics["search_time_s"] + metrics["tables_time_s"])
    # LaCAM reads the wall clock and rounds down. A search that outlasts a time slice may have had
    # to wait for the processor, so it is credited with its process's share of waiting.
    busy = min(1.0, row["cpu_time_s"] / row["wall_time_s"]) if metrics["whole_ms"] > 5 else 1
    return float(busy * (metrics["whole_ms"] or 0.5) / 1000)


def compare_times(sweep: Path) -> None:
    print("| Instance | Ours, ms | Peer | ms | Speed-up | Cost ratio | Ours, MB | Peer, MB |")
    print("|---|---:|---|---:|---:|---:|---:|---:|")
    speed_ups, cost_ratios = [], []
    for name, ours, peers in instances(sweep):
        peer = min(peers, key=lambda rows: median(rows, solve_time_s))
        our_s, peer_s = median(ours, solve_time_s), median(peer, solve_time_s)
        speed_ups.append(peer_s / our_s)
        cost_ratios.append(median(ours, cost) / median(peer, cost))
        print(
            f"| {name} | {1000 * our_s:.1f} | {peer[0]['planner']} | {1000 * peer_s:.1f} "
            f"| {speed_ups[-1]:.1f} | {cost_ratios[-1]:.3f} "
            f"| {ours[0]['peak_rss_mb']:.0f} | {peer[0]['peak_rss_mb']:.0f} |"
        )
    print(
        f"\nOn {len(speed_ups)} instances: {statistics.geometric_mean(speed_ups):.1f}x in the "
        f"geometric mean, from {min(speed_ups):.1f}x to {max(speed_ups):.1f}x; "
        f"cost ratios from {min(cost_ratios):.3f} to {max(cost_ratios):.3f}"
    )


def compare_costs(sweep: Path, adapter: str, name: str) -> None:
    """The cost of lns beside that of one peer. To have no solution is worse than any cost."""
    print(f"| Map | Agents | Lower bound | `lns`, 5 s | {name}, 10 s | Ratio | Ahead after, s |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    pairs = [(rows["mapf"][0], rows[adapter][0]) for rows in rows_by_instance(sweep).values()]
    verdicts: Counter[str] = Counter()
    ratios = []
    for ours, peer in pairs:
        our_cost, peer_cost = (
            cost(row) if row["outcome"] == "solved" else math.inf for row in (ours, peer)
        )
        verdict = "ahead" if our_cost < peer_cost else "behind" if our_cost > peer_cost else "level"
        verdicts[verdict] += 1
        costs = [f"{each:.0f}" if each < math.inf else "none" for each in (our_cost, peer_cost)]
        ratio = ""
        if "none" not in costs:
            ratios.append(our_cost / peer_cost)
            ratio = f"{ratios[-1]:.3f}"
        ahead = [f"{each['time_s']:.2f}" for each in ours["solutions"] if cost(each) < peer_cost]
        print(
            f"| {ours['instance_group']} | {ours['parameters']['agents']} "
            f"| {ours['metrics']['lower_bound']} | {' | '.join(costs)} | {ratio} "
            f"| {[*ahead, 'never'][0]} |"
        )
    our_s, peer_s = (statistics.mean(row["cpu_time_s"] for row in rows) for rows in zip(*pairs))
    print(
        f"\nlns is {', '.join(f'{word} on {count}' for word, count in verdicts.most_common())}. "
        f"The {len(ratios)} ratios have a geometric mean of "
        f"{statistics.geometric_mean(ratios):.3f}. "
        f"Mean processor time: lns {our_s:.1f} s, {name} {peer_s:.1f} s."
    )


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_validation(sweep: Path) -> None:
    """The whole `opbench validate` process, on our solution with the most agents."""
    rows = [ours[0] for _, ours, _ in instances(sweep)]
    row = max(rows, key=lambda row: int(row["parameters"]["agents"]))
    excerpt = row["solution"]
    with tempfile.NamedTemporaryFile() as paths, open(sweep / excerpt["file"], "rb") as stored:
        stored.seek(excerpt["offset"])
        paths.write(stored.read(excerpt["bytes"]))
        paths.flush()
        files = [
            CORPUS / f"mapf/maps/{row['instance_group']}.map",
            CORPUS / f"mapf/scen/{row['instance'].split('/')[0]}.scen",
        ]
        seconds = []
        for _ in range(15):
            began = children_cpu_s()
            subprocess.check_output([DRIVER, "validate", "mapf", *files, paths.name])
            seconds.append(children_cpu_s() - began)
    typical = statistics.median(seconds)
    print(f"Validating {row['instance']}: {typical:.3f} s, {typical / solve_time_s(row):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["lacam", "cbs", "wcbs", "lns", "movingai"])
    parser.add_argument("--scenario", type=int, default=1, help="use the -random-N files for -1")
    parser.add_argument("--results", type=Path, default=Path("results"))
    parser.add_argument("--sweep", type=Path, help="report on this sweep, and run nothing")
    arguments, options_of_run = parser.parse_known_args()
    sweep = arguments.sweep or run_suite(
        arguments.suite, arguments.scenario, arguments.results, options_of_run
    )
    if arguments.suite == "movingai":
        compare_costs(sweep, "peer-lacam3", "lacam3")
    elif arguments.suite == "lns":
        compare_costs(sweep, "mapf-lns2", "MAPF-LNS2")
    else:
        compare_times(sweep)
    if arguments.suite == "lacam":
        time_validation(sweep)


if __name__ == "__main__":
    main()
