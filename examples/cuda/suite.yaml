name: cuda
description: The planners of the plugin cuda beside those of mapf. Four of the runs need a GPU.
seeds: [0]
timeout_s: 2
groups:
  - adapter: cuda
    grid_sizes: [64]
    densities: [0.05]
    agent_counts: [256]
    planners:
      - pibt
      - lacam
      - prioritized
      - lns
      - {planner: prioritized, options: {backend: cpu}}
      - {planner: lns, options: {backend: cpu}}
      - {adapter: mapf, planner: pibt}
      - {adapter: mapf, planner: lacam}
      - {adapter: mapf, planner: prioritized}
      - {adapter: mapf, planner: lns}
