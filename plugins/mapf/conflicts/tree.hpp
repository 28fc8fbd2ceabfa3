// The constraint tree of Sharon, Stern, Felner and Sturtevant, "Conflict-based search for optimal
// multi-agent pathfinding", AIJ 2015, with the bypass of Boyarski, Felner, Sharon and Stern,
// "Don't Split, Try To Work It Out: Bypassing Conflicts in Multi-Agent Pathfinding", ICAPS 2015.
#pragma once

#include "conflicts/subproblems.hpp"

#include <deque>
#include <memory>

namespace opbench::mapf {

/// What the trees of one run have in common.
struct Workspace {
  explicit Workspace(const Task& solved)
      : task(solved), random(task.seed), search(task, random), subproblems(task, search) {}

  const Task& task;
  Random random;
  SpaceTimeSearch search;
  Subproblems subproblems;
};

/// More constraints for one member of a tree.
struct Restriction {
  AgentId member;
  Constraints constraints;
};

/// Two lists of restrictions. Every solution obeys one of them, and the present routes neither.
using Split = std::array<std::vector<Restriction>, 2>;

/// The nodes of a search for some of the agents, which it numbers from 0 as its members. It stands
/// at one node at a time. No node costs more than `weight` times its sum of subproblems' costs.
class ConstraintTree {
 public:
  struct Plan {
    const Subproblem* subproblem = nullptr;
    std::shared_ptr<const Route> route;
  };

  struct Node {
    const Node* parent = nullptr;
    std::size_t serial = 0;
    std::vector<std::pair<AgentId, Plan>> changes = {};  ///< a later one replaces an earlier
    std::vector<Conflict> conflicts = {};                ///< `first` is the lower member
    Cost cost = 0;                                       ///< of its routes
    Cost floor = 0;                                      ///< of its subproblems
    Cost bound = 0;                                      ///< no solution below it costs less
    bool estimated = false;                              ///< the heuristic is in the bound
  };

  /// `traffic` is empty, and is so again after the tree's end.
  ConstraintTree(Workspace& workspace, Traffic& traffic, std::span<const Subproblem* const> members,
                 double weight);
  ConstraintTree(const ConstraintTree&) = delete;
  ~ConstraintTree();

  [[nodiscard]] Node& root() { return nodes_.front(); }
  void enter(const Node& node);

  /// These describe the node that was entered last.
  [[nodiscard]] const Subproblem& subproblem(AgentId member) const {
    return *plans_[member].subproblem;
  }
  [[nodiscard]] const Route& route(AgentId member) const { return *plans_[member].route; }
  [[nodiscard]] std::vector<Route> routes() const;

  /// Returns the nodes that take this one's place: its children, or itself if it could take over a
  /// child's routes and so lose conflicts.
  std::vector<Node*> expand(Node& node, const Split& split);

  /// The dearest cost that the weight allows for a bound.
  [[nodiscard]] Cost allowance(Cost bound) const;

 private:
  std::optional<Node> make_child(const Node& parent, const std::vector<Restriction>& branch);
  void replan(Node& node, AgentId member, const Subproblem& subproblem, Time old_cost);
  void bypass(Node& node, Node child);
  void set_plan(AgentId member, const Plan& plan);

  Workspace& workspace_;
  Traffic& traffic_;
  double weight_;
  std::deque<Node> nodes_;
  std::vector<Plan> plans_;
  std::vector<const Plan*> entered_;  // as in the node, while plans_ changes for a child
};

}  // namespace opbench::mapf
