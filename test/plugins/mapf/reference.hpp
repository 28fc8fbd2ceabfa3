// Plain, slow answers to hold the planners against. They share no code with them.
#pragma once

#include "support/mapf.hpp"

#include <optional>

namespace opbench::test {

/// The least sum of costs, by Dijkstra's search over every joint move. For up to 4 agents on up to
/// 4,096 cells.
std::optional<int> least_sum_of_costs(const MapfCase& problem);

/// Row by row; -1 where the goal is out of reach.
std::vector<std::vector<int>> distances_to(const MapfCase& problem, mapf::Cell goal);

}  // namespace opbench::test
