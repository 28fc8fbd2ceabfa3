#pragma once

#include <opbench/mapf/solution.hpp>
#include <opbench/validator.hpp>

#include <vector>

namespace opbench::mapf {

/// Replays the paths, in time linear in their total length, and reports the earliest fault.
///
/// Vertex and swap conflicts are forbidden; following and rotating are not. An agent stays on its
/// last cell for ever. Its cost is the time of its last arrival at its goal.
Verdict check_paths(const Instance& instance, const std::vector<Path>& paths);

}  // namespace opbench::mapf
