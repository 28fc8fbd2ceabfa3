name: motion-example
title: A desk arm reaches over a divider
description: Two goals, three starts and two path constraints make 12 problems; five runs make 60 attempts.
runs: 5
timeout_s: 10
groups:
  - adapter: ompl
    robot: {urdf: arm.urdf, srdf: arm.srdf, group: arm}
    scene: desk.yaml
    start_states:
      near: {joint_state: {name: &joints [waist, shoulder, elbow, wrist_pitch], position: [0.8, 0.2, 1.9, 1.04]}}
      far: {joint_state: {name: *joints, position: [0.5, 0.9, 0.8, 1.44]}}
      side: {joint_state: {name: *joints, position: [1.6, 0.5, 1.3, 1.34]}}
    goal_constraints:
      parked:
        joint_constraints:
          - {joint_name: waist, position: -1}
          - {joint_name: shoulder, position: 0.5}
          - {joint_name: elbow, position: 1.3}
          - {joint_name: forearm_roll, position: 0}
          - {joint_name: wrist_pitch, position: 1.34}
          - {joint_name: hand_roll, position: 0}
      tray:
        position_constraints:
          - link_name: tool
            constraint_region:
              primitives: [{type: sphere, dimensions: [0.005]}]
              primitive_poses: [{position: [0.42, -0.15, 0.05]}]
        orientation_constraints:
          - link_name: tool
            orientation: &down [0, 1, 0, 0]
            absolute_x_axis_tolerance: 0.01
            absolute_y_axis_tolerance: 0.01
            absolute_z_axis_tolerance: 0.01
    path_constraints:
      level:
        orientation_constraints:
          - link_name: tool
            orientation: *down
            absolute_x_axis_tolerance: 0.3
            absolute_y_axis_tolerance: 0.3
            absolute_z_axis_tolerance: 3.15
      elbow-up:
        joint_constraints:
          - {joint_name: elbow, position: 1.3, tolerance_below: 1, tolerance_above: 1}
    planners:
      - planner: RRTConnect
        stages: [check_start_bounds, check_start_collision, shortcut, time_parameterization]
