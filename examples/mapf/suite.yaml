name: mapf-example
title: Multi-agent path finding
description: >
  A depot with narrow aisles and a floor of offices, from roomy to crowded.
  PIBT alone can go round in circles; LaCAM searches over it and cannot.
seeds: [0, 1, 2]
timeout_s: 2
memory_limit_mb: 1024
groups:
  - adapter: mapf
    scenarios: ["*.scen"]
    agent_counts: [10, 50, 100, 200]
    planners: [lacam, pibt]
