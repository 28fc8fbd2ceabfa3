#include "relaxed_plan.hpp"

namespace opbench::classical::planning {

Cost RelaxedPlan::extract(Sweep& sweep) {
  for (const Step& step : steps_) {
    is_used_[step.op] = 0;
  }
  steps_.clear();
  if (sweep.goal_cost() == infinity) {
    return infinity;
  }
  const RuleGroups& groups = sweep.groups_;
  Cost total = 0;
  for (subgoals_.assign(1, sweep.goal_); !subgoals_.empty();) {
    const Proposition subgoal = subgoals_.back();
    subgoals_.pop_back();
    const std::uint32_t achievement = std::exchange(sweep.best_[subgoal], none);
    if (achievement == none) {
      continue;
    }
    const auto [group, op] = groups.achievers[achievement];
    for (const Proposition condition : groups.conditions[group]) {
      subgoals_.push_back(condition);
    }
    if (op == none) {
      continue;
    }
    steps_.push_back({sweep.costs_[subgoal], op, subgoal});
    if (std::exchange(is_used_[op], 1) == 0) {
      total = std::min(total + groups.achievements.items()[achievement].cost, max_cost);
    }
  }
  return total;
}

}  // namespace opbench::classical::planning
