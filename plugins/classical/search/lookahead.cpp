#include "lookahead.hpp"

namespace opbench::classical::planning {

void Lookahead::start(const std::vector<Exploration::Step>& plan) {
  pending_ = plan;
  std::ranges::sort(pending_, {},
                    [](const auto& step) { return std::pair(step.level, step.purpose); });
}

OperatorId Lookahead::next(State state) {
  deadline_.spend(pending_.size() + task_.axioms.size());
  std::erase_if(pending_, [&](const auto& step) { return holds(state, purpose(step)); });
  const auto step = std::ranges::find_if(pending_, [&](const auto& pending) {
    return all_hold(state, task_.operators.conditions[pending.op]);
  });
  if (step == pending_.end()) {
    return substitute(state);
  }
  const OperatorId op = step->op;
  pending_.erase(step);
  return op;
}

// No step applies as it is, but another operator may serve the purpose of one.
OperatorId Lookahead::substitute(State state) {
  space_.find_applicable(state, applicable_);
  deadline_.spend(applicable_.size());
  const auto record = [&](bool keep) {
    for (const OperatorId op : applicable_) {
      for (const Literal effect : task_.operators.effects[op]) {
        achiever_[effect] = keep ? op : none;
      }
    }
  };
  record(true);
  const auto step = std::ranges::find_if(
      pending_, [&](const auto& pending) { return achiever_[purpose(pending)] != none; });
  const OperatorId op = step == pending_.end() ? none : achiever_[purpose(*step)];
  record(false);
  return op;
}

}  // namespace opbench::classical::planning
