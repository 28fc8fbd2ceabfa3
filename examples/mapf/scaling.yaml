name: mapf-scaling
title: Scaling with the number of agents
description: >
  Ever more agents on a 48 by 48 grid with 15% obstacles. The optimal planner drops out first,
  then the bounded one and then prioritized planning. LaCAM goes on, at a price in cost that
  large-neighbourhood search wins back in part.
seeds: [0, 1, 2]
timeout_s: 1
memory_limit_mb: 1024
groups:
  - adapter: mapf
    grid_sizes: [48]
    densities: [0.15]
    agent_counts: [25, 50, 100, 200, 400]
    planners: [cbs, wcbs, prioritized, lns, lacam, pibt]
