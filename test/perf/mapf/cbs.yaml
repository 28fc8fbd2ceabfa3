name: mapf-cbs
description: >
  Optimal solutions beside CBSH2-RTC, on the instances whose optima the corpus lists.
seeds: [0]
timeout_s: 30
groups:
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/empty-32-32-random-1.scen]
    agent_counts: [20, 50, 80, 100]
    planners: &all
      - cbs
      - {adapter: peer-cbsh2-rtc, planner: cbsh2-rtc}
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/empty-32-32-random-2.scen]
    agent_counts: [50, 80]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/empty-32-32-random-3.scen]
    agent_counts: [100]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [10, 30, 40, 45]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-2.scen]
    agent_counts: [30, 40]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-3.scen]
    agent_counts: [45]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/room-32-32-4-random-1.scen]
    agent_counts: [10, 20, 25, 30]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/room-32-32-4-random-2.scen]
    agent_counts: [20, 25]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/room-32-32-4-random-3.scen]
    agent_counts: [30]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/maze-32-32-2-random-1.scen]
    agent_counts: [5, 10, 15, 20]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/maze-32-32-2-random-2.scen]
    agent_counts: [10, 15]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/maze-32-32-2-random-3.scen]
    agent_counts: [18]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den312d-random-1.scen]
    agent_counts: [10, 30, 40, 50]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den312d-random-2.scen]
    agent_counts: [30, 40]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den312d-random-3.scen]
    agent_counts: [45]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-1.scen]
    agent_counts: [20, 50, 80, 100]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-2.scen]
    agent_counts: [50, 80]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/ht_chantry-random-1.scen]
    agent_counts: [10, 30, 50]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/ht_chantry-random-2.scen]
    agent_counts: [30, 50]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-1.scen]
    agent_counts: [20, 50, 80]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-2.scen]
    agent_counts: [50, 80]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Paris_1_256-random-1.scen]
    agent_counts: [20, 60, 100]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Paris_1_256-random-2.scen]
    agent_counts: [60, 100]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/brc202d-random-1.scen]
    agent_counts: [10, 30, 50]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/brc202d-random-2.scen]
    agent_counts: [30, 50]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-20-40-10-2-2-random-1.scen]
    agent_counts: [30, 80, 120]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-20-40-10-2-2-random-2.scen]
    agent_counts: [80, 120]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Berlin_1_256-random-1.scen]
    agent_counts: [50, 100]
    planners: *all
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/Berlin_1_256-random-2.scen]
    agent_counts: [100]
    planners: *all
