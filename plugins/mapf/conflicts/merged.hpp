// A few agents in a cramped space can need a vast constraint tree, and yet have few joint
// positions. They are then merged into one, like the "merge and restart" of the paper that
// splitter.hpp names.
#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// The number of expansions at which a tree has cost about as much as a joint search could. It is
/// never reached if the joint positions are too many to keep.
std::uint64_t expansions_before_merging(const Task& task);

/// A* over joint positions: finds the least sum of costs, or proves that there is no solution.
void solve_merged(const Task& task, Result& result);

}  // namespace opbench::mapf
