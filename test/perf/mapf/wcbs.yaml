name: mapf-wcbs
description: >
  Solutions within 1.2 of the optimum, beside EECBS.
seeds: [0]
timeout_s: 30
groups:
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [100, 150]
    planners: &all
      - {planner: wcbs, options: {weight: 1.2}}
      - {adapter: peer-eecbs, planner: eecbs}
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/empty-32-32-random-1.scen]
    agent_counts: [250]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/room-32-32-4-random-1.scen]
    agent_counts: [70]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/maze-32-32-2-random-1.scen]
    agent_counts: [40]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den312d-random-1.scen]
    agent_counts: [150]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-1.scen]
    agent_counts: [200]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-1.scen]
    agent_counts: [300]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Paris_1_256-random-1.scen]
    agent_counts: [500]
    planners: *all
