#include "repair.hpp"

namespace opbench::classical::planning {
namespace {

// How much may be lost before a rest, and how much of earlier gains is remembered, in sweeps.
constexpr std::int64_t tolerated_loss = 4;
constexpr std::int64_t remembered_gain = 32;

constexpr std::size_t longest_rest = 1024;

}  // namespace

Repair::Repair(Sweep& sweep)
    : sweep_(sweep),
      achievements_of_(Lists<std::uint32_t>::gather(sweep.costs_.size(), [&](const auto& put) {
        const auto achievements = sweep.groups_.achievements.items();
        for (std::uint32_t index = 0; index < achievements.size(); ++index) {
          put(achievements[index].effect, index);
        }
      })) {}

void Repair::set_parent(State state) {
  rest_ -= rest_ > 0 ? 1 : 0;
  if (rest_ > 0) {
    return;
  }
  sweep_.run(state);
  sweep_work_ = sweep_.work_;
  sweep_.settle();  // a successor may need costs beyond the goal's
  parent_.assign(state.begin(), state.end());
  parent_costs_ = sweep_.costs_;
  parent_best_ = sweep_.best_;
  list_dependents();
  saved_ -= sweep_.work_ + Sweep::work_per_proposition * std::ssize(parent_costs_);
}

void Repair::list_dependents() {
  const RuleGroups& groups = sweep_.groups_;
  dependents_ = Lists<Proposition>::gather(parent_costs_.size(), [&](const auto& put) {
    for (Proposition effect = 0; effect < parent_costs_.size(); ++effect) {
      if (parent_costs_[effect] != infinity && parent_best_[effect] != none) {
        for (const Proposition needed :
             groups.conditions[groups.achievers[parent_best_[effect]].group]) {
          put(needed, effect);
        }
      }
    }
  });
}

void Repair::run(State successor) {
  if (rest_ > 0) {
    sweep_.run(successor);
    return;
  }
  mend(successor);
  saved_ += sweep_work_ - sweep_.work_;
  if (saved_ > remembered_gain * sweep_work_) {
    saved_ = remembered_gain * sweep_work_;
    next_rest_ = 1;
  } else if (saved_ < -tolerated_loss * sweep_work_) {
    saved_ = 0;
    rest_ = next_rest_;
    next_rest_ = std::min(4 * next_rest_, longest_rest);
  }
}

// Once the unsupported costs are forgotten, every other is an upper bound and can only fall.
void Repair::mend(State successor) {
  sweep_.work_ = std::ssize(parent_costs_) / 4;
  sweep_.costs_ = parent_costs_;
  sweep_.best_ = parent_best_;
  sweep_.queue_.clear();
  sweep_.true_propositions_.for_each_gained(
      parent_, successor, [&](Proposition proposition) { sweep_.improve(proposition, 0, none); });
  forget_unsupported(successor);
  for (const Proposition proposition : forgotten_) {
    reconsider(proposition);
  }
  while (!sweep_.queue_.empty()) {
    sweep_.queue_.pop_cheapest([&](Cost cost, Proposition proposition) {
      if (cost > sweep_.costs_[proposition]) {
        return;
      }
      sweep_.work_ += Sweep::work_per_proposition;
      for (const std::uint32_t group : sweep_.groups_.triggered[proposition]) {
        if (const Cost before = cost_of(group); before != infinity) {
          sweep_.work_ += sweep_.achieve(group, before);
        }
      }
    });
  }
  sweep_.deadline_.spend(sweep_.work_);
}

void Repair::forget_unsupported(State successor) {
  forgotten_.clear();
  const auto forget = [&](Proposition proposition) {
    sweep_.costs_[proposition] = infinity;
    forgotten_.push_back(proposition);
  };
  sweep_.true_propositions_.for_each_gained(successor, parent_, forget);
  for (std::size_t next = 0; next < forgotten_.size();) {
    for (const Proposition dependent : dependents_[forgotten_[next++]]) {
      if (sweep_.costs_[dependent] != infinity && sweep_.best_[dependent] != none) {
        forget(dependent);
      }
    }
  }
}

void Repair::reconsider(Proposition proposition) {
  const RuleGroups& groups = sweep_.groups_;
  std::pair<Cost, std::uint32_t> cheapest{infinity, none};
  for (const std::uint32_t achievement : achievements_of_[proposition]) {
    if (const Cost before = cost_of(groups.achievers[achievement].group); before != infinity) {
      const Cost after = std::min(before + groups.achievements.items()[achievement].cost, max_cost);
      cheapest = std::min(cheapest, {after, achievement});
    }
  }
  sweep_.work_ += Sweep::work_per_proposition;
  if (cheapest.second != none) {
    sweep_.improve(proposition, cheapest.first, cheapest.second);
  }
}

inline Cost Repair::cost_of(std::uint32_t group) {
  const auto conditions = sweep_.groups_.conditions[group];
  sweep_.work_ += 1 + std::ssize(conditions);
  std::int64_t sum = 0;
  Cost highest = 0;
  for (const Proposition condition : conditions) {
    sum += sweep_.costs_[condition];
    highest = std::max(highest, sweep_.costs_[condition]);
  }
  return sweep_.combine_ == Combine::maximum || highest == infinity
             ? highest
             : static_cast<Cost>(std::min<std::int64_t>(sum, max_cost));
}

}  // namespace opbench::classical::planning
