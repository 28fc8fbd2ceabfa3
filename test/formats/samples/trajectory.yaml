joint_names: [hoist, slew]
points:
  - {positions: [0.1, 0], velocities: [0, 0], time_from_start: 0}
  - {positions: [0.12, 0.02], velocities: [0.01, 0.02], time_from_start: {sec: 1, nanosec: 500000000}}
  - {positions: [0.125, 0.05], velocities: [0, 0], time_from_start: 3.5}
