#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// The CPU's DistanceBackend: breadth-first searches that move a tile's whole front at once.
void fill_distances(Task& task);

}  // namespace opbench::mapf
