#pragma once

#include "task/deadline.hpp"
#include "task/ground_task.hpp"

#include <optional>

namespace opbench::classical::planning {

/// The task without the facts that never change, and without whatever cannot happen or cannot help
/// to reach the goal. Its optimal cost is the same. Nothing if the goal is out of reach.
std::optional<GroundTask> prune(const GroundTask& task, Deadline& deadline);

}  // namespace opbench::classical::planning
