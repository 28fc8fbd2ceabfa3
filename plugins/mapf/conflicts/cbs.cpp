#include "conflicts/cbs.hpp"

#include "conflicts/cover.hpp"
#include "conflicts/merged.hpp"
#include "conflicts/splitter.hpp"

#include <queue>
#include <tuple>

namespace opbench::mapf {
namespace {

using Node = ConstraintTree::Node;

constexpr std::uint64_t max_pair_expansions = 16;

// Returns the cheapest node without conflicts, or null at the limit or if there is none.
const Node* search_best_first(Workspace& workspace, ConstraintTree& tree, PairHeuristic* heuristic,
                              std::uint64_t max_expansions, Result& result) {
  const auto is_worse = [](const Node* left, const Node* right) {
    return std::tuple(left->bound, left->conflicts.size(), right->serial) >
           std::tuple(right->bound, right->conflicts.size(), left->serial);
  };
  std::priority_queue open(is_worse, std::vector{&tree.root()});
  while (!open.empty()) {
    workspace.task.check_stop();
    Node& node = *open.top();
    open.pop();
    result.lower_bound = node.bound;
    if (node.conflicts.empty()) {
      return &node;
    }
    if (result.expanded == max_expansions) {
      return nullptr;
    }
    tree.enter(node);
    if (heuristic != nullptr && !node.estimated) {
      if (heuristic->estimate(tree, node)) {
        open.push(&node);
      }
      continue;
    }
    ++result.expanded;
    for (Node* next :
         tree.expand(node, choose_split(workspace, tree, node.conflicts, Aim::raise_bound))) {
      open.push(next);
      ++result.generated;
    }
  }
  result.proved_unsolvable = true;
  return nullptr;
}

}  // namespace

bool PairHeuristic::estimate(const ConstraintTree& tree, Node& node) {
  workspace_.subproblems.trim();
  std::vector<Dependency> edges;
  for (const Conflict& conflict : node.conflicts) {
    const Time weight =
        surcharge(tree.subproblem(conflict.first), tree.subproblem(conflict.second));
    if (weight == forever) {
      return false;
    }
    if (weight != 0) {
      edges.push_back({conflict.first, conflict.second, weight});
    }
  }
  node.estimated = true;
  node.bound =
      std::max(node.bound, node.floor + least_cover(std::move(edges), workspace_.task.agents()));
  return true;
}

Time PairHeuristic::surcharge(const Subproblem& first, const Subproblem& second) {
  Subproblems::Pair& pair = workspace_.subproblems.pair(first, second);
  if (pair.interference.unavoidable == false) {
    return 0;
  }
  if (!pair.surcharge) {
    ConstraintTree tree(workspace_, traffic_, std::array{&first, &second}, 1);
    Result result;
    search_best_first(workspace_, tree, nullptr, max_pair_expansions, result);
    const Cost least = pair.interference.unavoidable == true ? 1 : 0;
    pair.surcharge =
        result.proved_unsolvable
            ? forever
            : static_cast<Time>(std::max(least, result.lower_bound - tree.root().floor));
  }
  return *pair.surcharge;
}

std::vector<const Subproblem*> all_agents(Workspace& workspace) {
  std::vector<const Subproblem*> members(workspace.task.agents());
  for (AgentId agent = 0; agent < members.size(); ++agent) {
    members[agent] = &workspace.subproblems.unconstrained(agent);
  }
  return members;
}

void search_constraint_tree(const Task& task, std::uint64_t max_expansions, Result& result) {
  Workspace workspace(task);
  Traffic traffic(task.grid);
  ConstraintTree tree(workspace, traffic, all_agents(workspace), 1);
  PairHeuristic heuristic(workspace);
  if (const Node* goal = search_best_first(workspace, tree, &heuristic, max_expansions, result)) {
    tree.enter(*goal);
    result.routes = tree.routes();
  }
}

void solve_by_cbs(const Task& task, Result& result) {
  search_constraint_tree(task, expansions_before_merging(task), result);
  if (result.routes.empty() && !result.proved_unsolvable) {
    solve_merged(task, result);
  }
}

}  // namespace opbench::mapf
