benchmark_config:
  parameters:
    name: poses
    runs: 2
    group: all
    timeout: 1.5
    queries_regex: "lower|raise"
    predefined_poses: [up, down]
    goal_offset: {x: 0.1, yaw: 0.5}
  planning_pipelines:
    pipelines: [sampling]
    sampling:
      name: ompl
      planners: [RRTConnectkConfigDefault]
