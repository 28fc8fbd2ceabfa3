// The searches. Each is complete: it returns no plan only if the task has none.
#pragma once

#include "heuristics/heuristic.hpp"
#include "task/deadline.hpp"
#include "task/ground_task.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace opbench::classical::planning {

using Plan = std::vector<OperatorId>;

struct Counts {
  std::uint64_t expanded = 0;   ///< states whose successors were listed
  std::uint64_t generated = 0;  ///< successors computed, duplicates too
  std::uint64_t evaluated = 0;  ///< states given to a heuristic
};

struct Weights {
  double g = 1;
  double h = 1;
};

/// Eager best-first search on weights.g * g + weights.h * h, with ties broken by h. It reopens a
/// state when a cheaper path changes its priority. `heuristic` may be null.
std::optional<Plan> best_first_search(const GroundTask& task, Heuristic* heuristic, Weights weights,
                                      Deadline& deadline, Counts& counts);

/// Lazy greedy search that takes turns among h-FF, a count of landmarks, both again with preferred
/// operators only (Richter and Westphal, 2010), and novelty (Lipovetzky and Geffner, 2017). Two
/// such searches take turns, one of them with lookahead (Vidal, 2004).
std::optional<Plan> alternating_search(const HeuristicInputs& inputs, Counts& counts);

}  // namespace opbench::classical::planning
