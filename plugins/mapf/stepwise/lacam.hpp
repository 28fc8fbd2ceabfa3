// Lazy constraints addition search (Okumura, "LaCAM: Search-Based Algorithm for Quick Multi-Agent
// Pathfinding", AAAI 2023).
#pragma once

#include "model/task.hpp"

namespace opbench::mapf {

/// A depth-first search over joint positions. PIBT proposes each successor; every further visit to
/// a node fixes more moves, so that in the end all successors are tried and the search is complete.
void solve_by_lacam(const Task& task, Result& result);

}  // namespace opbench::mapf
