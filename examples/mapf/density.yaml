name: mapf-density
title: Scaling with obstacle density
description: >
  Forty agents on a 32 by 32 grid that fills with obstacles. Open floor turns into corridors and
  dead ends, in which agents have to wait for each other.
seeds: [0, 1, 2]
timeout_s: 1
memory_limit_mb: 1024
groups:
  - adapter: mapf
    grid_sizes: [32]
    densities: [0, 0.1, 0.2, 0.3, 0.35]
    agent_counts: [40]
    planners: [cbs, wcbs, prioritized, lns, lacam, pibt]
