"""Downward Lab's side of the width benchmark.

run FOLDER COUNT: builds, runs, parses and fetches COUNT runs of /bin/true.
report FOLDER ROWS: writes its HTML report of the same rows that opbench reports.
"""

import json
import sys
from pathlib import Path

from downward.reports.absolute import AbsoluteReport
from lab.environments import LocalEnvironment
from lab.experiment import Experiment
from lab.fetcher import Fetcher
from lab.parser import Parser


def run(folder: Path, count: int) -> None:
    experiment = Experiment(str(folder / "runs"), environment=LocalEnvironment(processes=1))
    parser = Parser()
    parser.add_pattern("node", r"node: (.+)\n", type=str, file="driver.log")
    experiment.add_parser(parser)
    for i in range(count):
        one = experiment.add_run()
        # With a time limit, Lab would wait a second for its monitor after each run.
        one.add_command("solve", ["/bin/true"], memory_limit=4096)
        one.set_property("id", [str(i)])
    experiment.build()
    experiment.start_runs()
    experiment.parse()
    Fetcher()(str(folder / "runs"), str(folder / "eval"))


def report(folder: Path, rows: Path) -> None:
    properties = {}
    for row in map(json.loads, rows.read_text().splitlines()):
        row["id"] = [row["planner"], row["instance_group"], f"{row['instance']}-{row['seed']}"]
        row |= dict(zip(["algorithm", "domain", "problem"], row["id"]))
        properties[row["run_id"]] = row | {"coverage": int(row["outcome"] == "solved")}
    folder.mkdir()
    (folder / "properties").write_text(json.dumps(properties))
    write = AbsoluteReport(attributes=["coverage", "cost", "wall_time_s"])
    write(str(folder), str(folder / "report.html"))


if __name__ == "__main__":
    step, out, argument = sys.argv[1:]
    del sys.argv[1:]
    if step == "run":
        run(Path(out), int(argument))
    else:
        report(Path(out), Path(argument))
