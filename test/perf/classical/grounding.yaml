name: classical-grounding
description: >
  Reading and grounding five large tasks. Only the figures from before the search count, so both
  planners are stopped soon after it starts.
seeds: [0]
groups:
  - adapter: classical
    corpus_root: ../../../../shared/corpus/pddl
    timeout_s: 1
    repetitions: 3
    instances: &tasks
      - {dir: logistics98, problems: [prob28.pddl]}
      - {dir: satellite, problems: [p31-HC-pfile11.pddl]}
      - {dir: rovers, problems: [p40.pddl]}
      - {dir: mprime, problems: [prob14.pddl]}
      - {dir: depot, problems: [p22.pddl]}
    planners: [satisficing]
  - adapter: fast-downward
    corpus_root: ../../../../shared/corpus/pddl
    timeout_s: 120
    instances: *tasks
    planners:
      - {planner: search, options: {search: "astar(blind(), max_time=0)"}}
