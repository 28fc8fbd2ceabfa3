// Explicit estimation over a constraint tree (Li, Ruml and Koenig, "EECBS: A Bounded-Suboptimal
// Search for Multi-Agent Path Finding", AAAI 2021). Agents share their slack, as in Chan, Li,
// Gange, Harabor, Stuckey and Koenig, "Flex Distribution for Bounded-Suboptimal Multi-Agent Path
// Finding", AAAI 2022.
#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// Finds a sum of costs of at most `weight`, which is at least 1, times the result's lower bound.
void solve_by_wcbs(const Task& task, double weight, Result& result);

}  // namespace opbench::mapf
