#pragma once

#include "device/device.hpp"
#include "model/task.hpp"

namespace opbench::mapf::cuda {

/// A DistanceBackend. It gives the very tables that fill_distances does.
void flood_distances(Device& device, Task& task);

}  // namespace opbench::mapf::cuda
