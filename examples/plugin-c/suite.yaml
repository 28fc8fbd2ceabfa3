name: straight
groups:
  - grid_sizes: [8, 32]
    agent_counts: [1]
    densities: [0]
    planners:
      - {adapter: straight, planner: straight}
      - {adapter: mapf, planner: lacam}
