#!/usr/bin/env python3
"""Behaves as Fast Downward's driver does. The search string "N P" means: write P, exit with N."""

import sys
import time

PLAN = "(flip )\n; cost = 1 (unit cost)\n"
words = sys.argv[1:]
if words == ["--version"]:
    print("Fast Downward 24.06+\ngit revision [release]: 5ea8024")
    sys.exit(0)

print("Translator operators: 1\nDone! [0.010s CPU, 0.012s wall-clock]", flush=True)
if "--alias" in words:
    alias = words[words.index("--alias") + 1]
    if "fdss" in alias and not words[words.index("--overall-time-limit") + 1].isdigit():
        sys.exit(36)
    if alias == "lama":
        # Two plans, each better than the last, and a third that is never finished.
        for number, text in enumerate(["(flip )\n(flip )\n; cost = 2 (unit cost)\n", PLAN], 1):
            with open(f"sas_plan.{number}", "w") as file:
                file.write(text)
        with open("sas_plan.3", "w") as file:
            file.write("(fl")
        time.sleep(600)
    code, plan = "0", "plan"
else:
    code, plan = words[words.index("--search") + 1].split()

if plan == "traceback":
    raise ImportError("No module named 'driver'")
if plan == "plan":
    with open("sas_plan", "w") as file:
        file.write(PLAN)
print("[t=0.003s, 10552 KB] Expanded 16 state(s).")
print("[t=0.003s, 10552 KB] Expanded until last jump: 3 state(s).")
print("[t=0.003s, 10552 KB] Search time: 0.000558s")
sys.exit(int(code))
