// Large-neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig, "Anytime Multi-Agent Path
// Finding via Large Neighborhood Search", IJCAI 2021).
#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// The first neighbourhood is everyone. In sparse traffic that gains at once what would take
/// thousands of small ones, and in dense traffic it soon fails.
void replan_everyone(const Task& task, std::vector<Route>& routes);

/// Improves `result.routes`, a solution, until it meets the lower bound, is stopped or has made
/// `max_iterations`. It calls `after_iteration` with their cost. They change only when that falls.
void improve_by_lns(const Task& task, std::uint64_t max_iterations, Result& result,
                    const std::function<void(Cost)>& after_iteration);

}  // namespace opbench::mapf
