#pragma once

#include "device/device.hpp"
#include "model/task.hpp"

namespace opbench::mapf::cuda {

/// Tries the CPU planner's orders, `batch` at a time. The first in the list that works wins, so
/// that the solution does not depend on how many a device plans at once.
void solve_by_priorities(Device& device, std::size_t batch, const Task& task,
                         std::uint64_t max_restarts, Result& result);

}  // namespace opbench::mapf::cuda
