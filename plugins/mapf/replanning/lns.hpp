// Large-neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig, "Anytime Multi-Agent Path
// Finding via Large Neighborhood Search", IJCAI 2021).
#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// Improves `result.routes`, a solution, until it meets the lower bound, is stopped or has made
/// `max_iterations`. It calls `after_iteration` with their cost. They change only when that falls.
void improve_by_lns(const Task& task, std::uint64_t max_iterations, Result& result,
                    const std::function<void(Cost)>& after_iteration);

}  // namespace opbench::mapf
