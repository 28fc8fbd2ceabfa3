name: mapf-lacam
description: >
  First solutions beside lacam0 and lacam. The latter cannot swap agents in a corridor, and is
  left out where it runs out of time.
seeds: [0, 1, 2]
timeout_s: 300
groups:
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [100]
    planners: &all
      - lacam
      - {adapter: peer-lacam0, planner: lacam0}
      - {adapter: peer-lacam, planner: lacam}
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [400]
    planners: &crowded
      - lacam
      - {adapter: peer-lacam0, planner: lacam0}
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/empty-32-32-random-1.scen]
    agent_counts: [500]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/room-32-32-4-random-1.scen]
    agent_counts: [300]
    planners: *crowded
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/maze-32-32-2-random-1.scen]
    agent_counts: [300]
    planners: *crowded
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den312d-random-1.scen]
    agent_counts: [1000]
    planners: *crowded
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-1.scen]
    agent_counts: [1000]
    planners: *crowded
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/ht_chantry-random-1.scen]
    agent_counts: [1000]
    planners: *crowded
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-1.scen]
    agent_counts: [100, 1000]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Paris_1_256-random-1.scen]
    agent_counts: [1000]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/brc202d-random-1.scen]
    agent_counts: [1000]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-20-40-10-2-2-random-1.scen]
    agent_counts: [1000]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-20-40-10-2-2-10000agents-1.scen]
    agent_counts: [5000, 10000]
    seeds: [0]
    planners: *all
