group_name: all
start_state:
  joint_state: {name: [slew, hoist], position: [0, 0.1]}
goal_constraints:
  - joint_constraints:
      - {joint_name: slew, position: 0.05, tolerance_above: 0.01, tolerance_below: 1e-2}
    position_constraints:
      - link_name: hook
        header: {frame_id: world}
        target_point_offset: {x: 0, y: 0, z: 0.01}
        constraint_region:
          primitives: [{type: cylinder, dimensions: [0.2, 0.1]}]
          primitive_poses: [{position: [0.7, 0, 0.7]}]
path_constraints:
  orientation_constraints:
    - link_name: hook
      orientation: {x: 0, y: 0, z: 0, w: 1}
      absolute_x_axis_tolerance: 0.1
      absolute_y_axis_tolerance: 0.1
      absolute_z_axis_tolerance: 0.5
      parameterization: 1
trajectory_constraints:
  constraints:
    - joint_constraints: [{joint_name: hoist, position: 0.12, tolerance_above: 0.01}]
workspace_parameters: {min_corner: [-1, -1, 0], max_corner: [1, 1, 2]}
max_velocity_scaling_factor: 0.5
