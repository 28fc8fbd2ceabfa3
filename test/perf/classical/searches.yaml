name: classical-searches
description: >
  The same three searches in both planners. Fast Downward limits its own search, since it prints
  no counts when it is stopped from outside. LM-cut is an error in both on the tasks with
  conditional effects or derived predicates.
seeds: [0]
timeout_s: 10
groups:
  - adapter: classical
    corpus_root: ../../../../shared/corpus/pddl
    instances: &tasks
      - {dir: gripper, problems: [prob05.pddl]}
      - {dir: blocks, problems: [probBLOCKS-9-0.pddl, probBLOCKS-17-0.pddl]}
      - {dir: logistics00, problems: [probLOGISTICS-6-0.pddl, probLOGISTICS-8-0.pddl]}
      - {dir: depot, problems: [p02.pddl, p03.pddl]}
      - {dir: satellite, problems: [p04-pfile4.pddl]}
      - {dir: rovers, problems: [p05.pddl]}
      - {dir: storage, problems: [p13.pddl]}
      - {dir: mystery, problems: [prob12.pddl]}
      - {dir: mprime, problems: [prob04.pddl]}
      - {dir: airport, problems: [p08-airport2-p3.pddl]}
      - {dir: openstacks-strips, problems: [p01.pddl]}
      - {dir: parcprinter-08-strips, problems: [p12.pddl]}
      - {dir: elevators-opt08-strips, problems: [p04.pddl]}
      - {dir: transport-opt08-strips, problems: [p03.pddl]}
      - {dir: sokoban-opt08-strips, problems: [p04.pddl]}
      - {dir: woodworking-opt08-strips, problems: [p02.pddl]}
      - {dir: visitall-opt11-strips, problems: [problem05-full.pddl]}
      - {dir: miconic-simpleadl, problems: [s8-0.pddl]}
      - {dir: miconic-fulladl, problems: [f8-1.pddl]}
      - {dir: psr-middle, problems: [p10-s45-n3-l5-f30.pddl]}
      - {dir: philosophers, problems: [p04-phil5.pddl]}
      - {dir: termes-opt18-strips, problems: [p01.pddl]}
      - {dir: tidybot-opt11-strips, problems: [p03.pddl]}
      - {dir: citycar-opt14-adl, problems: [p2-2-2-2-1.pddl]}
    planners:
      - {planner: astar, heuristic: blind}
      - {planner: astar, heuristic: lmcut}
      - {planner: gbfs, heuristic: hff}
  - adapter: fast-downward
    corpus_root: ../../../../shared/corpus/pddl
    timeout_s: 30
    instances: *tasks
    planners:
      - {planner: search, variant: blind, options: {search: "astar(blind(), max_time=10)"}}
      - {planner: search, variant: lmcut, options: {search: "astar(lmcut(), max_time=10)"}}
      - {planner: search, variant: hff, options: {search: "eager_greedy([ff()], max_time=10)"}}
  - adapter: classical
    corpus_root: ../../../../shared/corpus/pddl
    timeout_s: 3
    instances: &large
      - {dir: logistics98, problems: [prob28.pddl]}
      - {dir: rovers, problems: [p40.pddl]}
      - {dir: mprime, problems: [prob14.pddl]}
      - {dir: depot, problems: [p22.pddl]}
    planners: [{planner: gbfs, heuristic: hff}]
  - adapter: fast-downward
    corpus_root: ../../../../shared/corpus/pddl
    timeout_s: 60
    instances: *large
    planners:
      - {planner: search, variant: hff, options: {search: "eager_greedy([ff()], max_time=3)"}}
