name: classical-example
title: Classical planning
description: >
  Three domains, each from a few steps to a few hundred. The optimal searches give out first,
  and the greedy ones pay for their speed with dearer plans.
seeds: [0]  # these planners are deterministic
timeout_s: 0.5
memory_limit_mb: 1024
groups:
  - adapter: classical
    instances: [canal, orchard, beacons]
    planners:
      - satisficing
      - {planner: gbfs, heuristic: hff}
      - {planner: astar, heuristic: hmax}
      - dijkstra
