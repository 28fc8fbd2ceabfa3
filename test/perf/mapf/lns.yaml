name: mapf-lns
description: The cost after 5 s, beside those of MAPF-LNS2 and lacam3 after 10 s by their own clocks.
seeds: [0]
timeout_s: 30
memory_limit_mb: 65536  # of address space, which the threads of lacam3 reserve freely
groups:
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [200]
    timeout_s: 5
    planners: [lns]
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/random-32-32-20-random-1.scen]
    agent_counts: [200]
    planners: &peers
      - {adapter: mapf-lns2, planner: lns, options: {time_limit_s: 10}}
      - {adapter: peer-lacam3, planner: lacam3}
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-1.scen]
    agent_counts: [300]
    timeout_s: 5
    planners: [lns]
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/warehouse-10-20-10-2-1-random-1.scen]
    agent_counts: [300]
    planners: *peers
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-1.scen]
    agent_counts: [500]
    timeout_s: 5
    planners: [lns]
  - adapter: mapf
    scenarios: [../../../../shared/corpus/mapf/scen/den520d-random-1.scen]
    agent_counts: [500]
    planners: *peers
