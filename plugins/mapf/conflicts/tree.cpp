#include "conflicts/tree.hpp"

#include <numeric>
#include <ranges>

namespace opbench::mapf {

ConstraintTree::ConstraintTree(Workspace& workspace, Traffic& traffic,
                               std::span<const Subproblem* const> members, double weight)
    : workspace_(workspace), traffic_(traffic), weight_(weight), nodes_(1), plans_(members.size()) {
  Node& node = root();
  for (const Subproblem* subproblem : members) {
    node.floor += subproblem->cost;
  }
  node.cost = node.bound = node.floor;
  // Short routes go first. It is cheaper to go round an agent at rest than to wait for all to pass.
  std::vector<AgentId> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](AgentId member) { return members[member]->cost; });
  for (const AgentId member : order) {
    replan(node, member, *members[member], members[member]->cost);
  }
}

ConstraintTree::~ConstraintTree() {
  for (AgentId member = 0; member < plans_.size(); ++member) {
    set_plan(member, {});
  }
}

void ConstraintTree::enter(const Node& node) {
  entered_.assign(plans_.size(), nullptr);
  for (const Node* above = &node; above != nullptr; above = above->parent) {
    for (const auto& [member, plan] : std::views::reverse(above->changes)) {
      if (entered_[member] == nullptr) {
        entered_[member] = &plan;
        set_plan(member, plan);
      }
    }
  }
}

std::vector<Route> ConstraintTree::routes() const {
  std::vector<Route> all;
  all.reserve(plans_.size());
  for (const Plan& plan : plans_) {
    all.push_back(*plan.route);
  }
  return all;
}

std::vector<ConstraintTree::Node*> ConstraintTree::expand(Node& node, const Split& split) {
  std::vector<Node> children;
  for (const std::vector<Restriction>& branch : split) {
    enter(node);
    if (std::optional<Node> child = make_child(node, branch)) {
      if (child->cost <= allowance(node.floor) && child->conflicts.size() < node.conflicts.size() &&
          (child->floor == node.floor || child->cost <= node.cost)) {
        bypass(node, std::move(*child));
        return {&node};
      }
      children.push_back(std::move(*child));
    }
  }
  node.conflicts = std::vector<Conflict>();
  std::vector<Node*> kept;
  for (Node& child : children) {
    child.serial = nodes_.size();
    kept.push_back(&nodes_.emplace_back(std::move(child)));
  }
  return kept;
}

Cost ConstraintTree::allowance(Cost bound) const {
  return static_cast<Cost>(std::min(weight_ * static_cast<double>(bound), 0x1p62));
}

std::optional<ConstraintTree::Node> ConstraintTree::make_child(
    const Node& parent, const std::vector<Restriction>& branch) {
  Node child{&parent, 0, {}, parent.conflicts, parent.cost, parent.floor};
  for (const auto& [member, constraints] : branch) {
    const Subproblem& narrowed = workspace_.subproblems.narrowed(subproblem(member), constraints);
    if (narrowed.cost == forever) {
      return std::nullopt;
    }
    child.floor += narrowed.cost - subproblem(member).cost;
    if (constraints.allow(route(member))) {
      child.changes.emplace_back(member, Plan{&narrowed, plans_[member].route});
    } else {
      replan(child, member, narrowed, cost_of(route(member)));
    }
  }
  child.bound = std::max(parent.bound, child.floor);
  return child;
}

// An agent may use its own share of the allowance and, below the root, a tenth of what the others
// leave of theirs. More would leave too little for later conflicts.
void ConstraintTree::replan(Node& node, AgentId member, const Subproblem& subproblem,
                            Time old_cost) {
  node.cost -= old_cost;
  const Cost room = allowance(node.floor) - node.cost;
  const Cost share = allowance(subproblem.cost);
  const Cost limit = std::min(room, share + (node.parent != nullptr ? (room - share) / 10 : 0));
  set_plan(member, {});
  auto route = workspace_.search.find_route(
      {subproblem.agent,
       {&subproblem.constraints, &traffic_, true},
       static_cast<Time>(std::clamp<Cost>(limit, subproblem.cost, forever))});
  const Plan plan{&subproblem, std::make_shared<const Route>(std::move(route.value()))};
  node.cost += cost_of(*plan.route);

  std::erase_if(node.conflicts, [&](const Conflict& conflict) {
    return conflict.first == member || conflict.second == member;
  });
  const std::size_t kept = node.conflicts.size();
  traffic_.find_conflicts(member, *plan.route, node.conflicts);
  for (Conflict& conflict : std::span(node.conflicts).subspan(kept)) {
    if (conflict.first > conflict.second) {
      std::swap(conflict.first, conflict.second);
      if (conflict.from != Grid::nowhere) {
        std::swap(conflict.from, conflict.vertex);
      }
    }
  }
  set_plan(member, plan);
  node.changes.emplace_back(member, plan);
}

// The node takes the child's routes, but not its constraints.
void ConstraintTree::bypass(Node& node, Node child) {
  for (auto& [member, plan] : child.changes) {
    plan.subproblem = entered_[member]->subproblem;
  }
  node.changes.insert(node.changes.end(), child.changes.begin(), child.changes.end());
  node.conflicts = std::move(child.conflicts);
  node.cost = child.cost;
}

void ConstraintTree::set_plan(AgentId member, const Plan& plan) {
  Plan& present = plans_[member];
  present.subproblem = plan.subproblem;
  if (present.route != plan.route) {
    if (present.route) {
      traffic_.remove(member, *present.route);
    }
    present.route = plan.route;
    if (present.route) {
      traffic_.add(member, *present.route);
    }
  }
}

}  // namespace opbench::mapf
