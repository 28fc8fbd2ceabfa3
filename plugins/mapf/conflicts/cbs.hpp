#pragma once

#include "conflicts/tree.hpp"

namespace opbench::mapf {

/// The weighted dependency graph of Li, Felner, Boyarski, Ma and Koenig, "Improved Heuristics for
/// Multi-Agent Path Finding with Conflict-Based Search", IJCAI 2019. Each edge is a short optimal
/// search for two agents.
class PairHeuristic {
 public:
  explicit PairHeuristic(Workspace& workspace)
      : workspace_(workspace), traffic_(workspace.task.grid) {}

  /// Raises the bound of the node at which the tree stands. False if it holds no solution.
  bool estimate(const ConstraintTree& tree, ConstraintTree::Node& node);

 private:
  Time surcharge(const Subproblem& first, const Subproblem& second);

  Workspace& workspace_;
  Traffic traffic_;
};

/// Every agent's subproblem, without constraints.
std::vector<const Subproblem*> all_agents(Workspace& workspace);

/// Looks for the least sum of costs, and gives up after `max_expansions`.
void search_constraint_tree(const Task& task, std::uint64_t max_expansions, Result& result);

/// Finds the least sum of costs. On all but tiny instances without a solution it may never end.
void solve_by_cbs(const Task& task, Result& result);

}  // namespace opbench::mapf
