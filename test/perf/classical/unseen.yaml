name: classical-unseen
description: >
  The satisficing default and lama-first on tasks that played no part in tuning: the problem two
  fifths of the way through each satisficing domain of the 2014, 2018 and 2023 competitions, from
  github.com/aibasel/downward-benchmarks.
seeds: [0]
timeout_s: 10
groups:
  - adapter: classical
    corpus_root: ../../../../downward-benchmarks
    instances:
      - {dir: agricola-sat18-strips, problems: [p09.pddl]}
      - {dir: barman-sat14-strips, problems: [p3-10-4-13.pddl]}
      - {dir: caldera-sat18-adl, problems: [p09.pddl]}
      - {dir: childsnack-sat14-strips, problems: [child-snack_pfile10-2.pddl]}
      - {dir: citycar-sat14-adl, problems: [p4-3-2-0-1.pddl]}
      - {dir: data-network-sat18-strips, problems: [p09.pddl]}
      - {dir: flashfill-sat18-adl, problems: [p09.pddl]}
      - {dir: floortile-sat14-strips, problems: [p02-6-5-2.pddl]}
      - {dir: folding-sat23-adl, problems: [p09.pddl]}
      - {dir: ged-sat14-strips, problems: [d-11-1.pddl]}
      - {dir: hiking-sat14-strips, problems: [ptesting-2-4-5.pddl]}
      - {dir: labyrinth-sat23-adl, problems: [p09.pddl]}
      - {dir: maintenance-sat14-adl, problems: [maintenance-1-3-150-500-6-001.pddl]}
      - {dir: nurikabe-sat18-adl, problems: [p09.pddl]}
      - {dir: openstacks-sat14-strips, problems: [p230_1.pddl]}
      - {dir: organic-synthesis-sat18-strips, problems: [p09.pddl]}
      - {dir: parking-sat14-strips, problems: [p_34_1.pddl]}
      - {dir: quantum-layout-sat23-strips, problems: [p09.pddl]}
      - {dir: recharging-robots-sat23-adl, problems: [p09.pddl]}
      - {dir: ricochet-robots-sat23-adl, problems: [p09.pddl]}
      - {dir: rubiks-cube-sat23-adl, problems: [p09.pddl]}
      - {dir: settlers-sat18-adl, problems: [p09.pddl]}
      - {dir: slitherlink-sat23-adl, problems: [p09.pddl]}
      - {dir: snake-sat18-strips, problems: [p09.pddl]}
      - {dir: spider-sat18-strips, problems: [p09.pddl]}
      - {dir: termes-sat18-strips, problems: [p09.pddl]}
      - {dir: tetris-sat14-strips, problems: [p028.pddl]}
      - {dir: thoughtful-sat14-strips, problems: [p13_7_78-typed.pddl]}
      - {dir: transport-sat14-strips, problems: [p09.pddl]}
      - {dir: visitall-sat14-strips, problems: [pfile54.pddl]}
    planners:
      - satisficing
      - {adapter: fast-downward, planner: lama-first}
