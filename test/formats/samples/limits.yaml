joint_limits:
  slew: {has_velocity_limits: true, max_velocity: 0.5, has_acceleration_limits: true, max_acceleration: 2.5}
  hoist:
    has_position_limits: true
    min_position: 0
    max_position: 0.45
