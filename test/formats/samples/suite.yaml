# One group of each kind.
name: every-key
title: "Café: all families"
description: >
  Folded text.
seeds: [0, 18446744073709551615]
timeout_s: 1.5
memory_limit_mb: 1e3
groups:
  - adapter: classical
    instances: [{dir: ., problems: [problem.pddl], group: couriers}]
    planners:
      - &search {planner: astar, heuristic: lmcut}
      - {<<: *search, variant: no, options: {depth: 3}}
  - adapter: mapf
    scenarios: ["*.scen"]
    agent_counts: [1, 3]
    planners: [lacam]
  - adapter: mapf
    grid_sizes: [8]
    densities: [0.1]
    runs: 2
    planners: [{planner: wcbs, options: {weight: 1.5}}]
  - adapter: ompl
    robot: {urdf: crane.urdf, srdf: crane.srdf, group: all}
    scene: site.scene
    predefined_poses: [up, down]
    select: {goal_constraints: "l.*"}
    goal_constraints:
      low: {joint_constraints: [{joint_name: hoist, position: 0.4}]}
    planners: [{planner: RRTConnect, stages: [shortcut]}]
