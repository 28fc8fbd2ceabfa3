name: classical-optimal
title: Optimal classical planning
description: >
  A* with three admissible heuristics, which must agree on every cost. The beacons are left out,
  because LM-cut does not support derived predicates.
seeds: [0]
timeout_s: 0.5
memory_limit_mb: 1024
groups:
  - adapter: classical
    instances: [canal, orchard]
    planners:
      - {planner: astar, heuristic: lmcut}
      - {planner: astar, heuristic: hmax}
      - {planner: astar, heuristic: blind}
