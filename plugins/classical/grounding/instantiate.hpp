#pragma once

#include "reachability.hpp"
#include "task/ground_task.hpp"

#include <optional>

namespace opbench::classical::planning {

/// The ground task of the reachable instances, or nothing if its goal can never hold. With
/// `unit_costs` every operator costs 1. Throws std::runtime_error if the costs cannot be held.
std::optional<GroundTask> instantiate(const Task& task, const Reachable& reachable, bool unit_costs,
                                      Deadline& deadline);

}  // namespace opbench::classical::planning
