name: mine
groups:
  - agent_counts: [2, 4, 8]
    planners:
      - {adapter: mine, planner: one-by-one}
      - {adapter: mapf, planner: lacam}
