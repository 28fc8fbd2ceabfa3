#pragma once

#include "device/device.hpp"
#include "model/task.hpp"

namespace opbench::mapf::cuda {

/// Like the CPU's improve_by_lns, in rounds. A round repairs `batch` neighbourhoods of one
/// solution, and merges the repairs that do not conflict, the largest gains first.
void improve_by_lns(Device& device, std::size_t batch, const Task& task,
                    std::uint64_t max_iterations, Result& result,
                    const std::function<void(Cost)>& after_round);

}  // namespace opbench::mapf::cuda
