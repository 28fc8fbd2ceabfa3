#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// The CPU's DistanceBackend. It floods a tile at a time, in the order of Hadlock's detour numbers
/// ("A shortest path algorithm for grid graphs", Networks 1977).
void fill_distances(Task& task);

}  // namespace opbench::mapf
