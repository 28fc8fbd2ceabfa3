#pragma once

#include <opbench/motion/trajectory.hpp>

namespace opbench::motion {

struct TimingFault {
  std::size_t waypoint = 0;
  std::string reason;
};

/// The first place where the trajectory's times or rates cannot keep within the joints' limits.
std::optional<TimingFault> check_timing(const Trajectory& trajectory, const Task& task);

}  // namespace opbench::motion
