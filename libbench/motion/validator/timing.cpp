#include "validator/timing.hpp"

#include "validator/kinematics.hpp"

#include <fmt/core.h>

#include <cmath>

namespace opbench::motion {
namespace {

// A joint's mean velocity over a span of time, which may be an instant.
struct Sample {
  double velocity = 0;
  double middle = 0;
};

std::optional<TimingFault> check_joint(const Trajectory& trajectory, const Task& task,
                                       std::size_t column) {
  const Joint& joint = task.joint(column);
  const std::vector<double>& times = trajectory.times;
  std::optional<TimingFault> fault;
  std::size_t i = 0;
  const auto limit = [&](const char* rate, double value, double most) {
    if (!fault && std::abs(value) > most * (1 + 1e-4) + slack) {
      fault = {i, fmt::format("{} needs {} of {:.6g}, and its limit is {:.6g}", joint.name, rate,
                              std::abs(value), most)};
    }
  };
  const double max_velocity = joint.max_velocity * task.query.velocity_scale;
  const double max_acceleration = joint.max_acceleration * task.query.acceleration_scale;
  // The robot starts and ends at rest. Between two samples it needs at least this acceleration.
  Sample last{0, times.empty() ? 0 : times[0]};
  const auto follow = [&](const Sample& next) {
    limit("a velocity", next.velocity, max_velocity);
    if (const double gain = next.velocity - last.velocity; std::abs(gain) > slack) {
      limit("an acceleration", gain / (next.middle - last.middle), max_acceleration);
    }
    last = next;
  };
  for (; i < trajectory.waypoints.size(); ++i) {
    if (!trajectory.accelerations.empty()) {
      limit("an acceleration", trajectory.accelerations[i][column], max_acceleration);
    }
    if (times.empty()) {
      continue;
    }
    if (i > 0) {
      const double moved =
          difference(joint, trajectory.waypoints[i - 1][column], trajectory.waypoints[i][column]);
      follow({moved / (times[i] - times[i - 1]), (times[i - 1] + times[i]) / 2});
    }
    if (!trajectory.velocities.empty()) {
      follow({trajectory.velocities[i][column], times[i]});
    }
    if (i + 1 == times.size()) {
      follow({0, times[i]});
    }
  }
  return fault;
}

}  // namespace

std::optional<TimingFault> check_timing(const Trajectory& trajectory, const Task& task) {
  for (std::size_t i = 1; i < trajectory.times.size(); ++i) {
    if (trajectory.times[i] <= trajectory.times[i - 1]) {
      return TimingFault{i, "its time is not after that of the waypoint before"};
    }
  }
  for (std::size_t column = 0; column < task.joints.size(); ++column) {
    if (auto fault = check_joint(trajectory, task, column)) {
      return fault;
    }
  }
  return std::nullopt;
}

}  // namespace opbench::motion
