name: classical-coverage
description: >
  The satisficing default and lama-first on every competition task of the corpus.
seeds: [0]
timeout_s: 10
groups:
  - adapter: classical
    corpus_root: ../../../../shared/corpus/pddl
    instances: [
      airport, assembly, blocks, childsnack-opt14-strips, citycar-opt14-adl, depot,
      elevators-opt08-strips, gripper, logistics00, logistics98, miconic-fulladl,
      miconic-simpleadl, mprime, mystery, nomystery-sat11-strips, openstacks-strips,
      parcprinter-08-strips, philosophers, psr-middle, rovers, satellite, schedule,
      sokoban-opt08-strips, storage, termes-opt18-strips, tidybot-opt11-strips,
      transport-opt08-strips, visitall-opt11-strips, visitall-sat11-strips,
      woodworking-opt08-strips]
    planners:
      - satisficing
      - {adapter: fast-downward, planner: lama-first}
