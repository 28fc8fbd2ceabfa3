#pragma once

#include <opbench/family.hpp>

namespace opbench::mapf {

/// Adds openplan-bench's `random_obstacles` instances for the group's `grid_sizes`, `agent_counts`
/// and `densities`, with the same names and, for each seed, the same content.
void add_random_grids(Group& group);

}  // namespace opbench::mapf
