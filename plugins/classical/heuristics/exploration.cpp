#include "exploration.hpp"

#include <opbench/classical/tables.hpp>

#include <tuple>

namespace opbench::classical::planning {

Exploration::Exploration(const GroundTask& task, const RelaxedTask& relaxed, Deadline& deadline)
    : deadline_(deadline),
      true_propositions_(task, relaxed),
      goal_(relaxed.goal),
      costs_(relaxed.propositions()),
      best_(relaxed.propositions()),
      in_plan_(task.operators.size()) {
  AtomTable groups;
  Lists<std::uint32_t> group_of;
  for (std::uint32_t rule = 0; rule < relaxed.rules.size(); ++rule) {
    deadline.spend();
    group_of.push(groups.insert(0, relaxed.rules.conditions[rule]));
    group_of.close();
  }
  const auto rules_of = group_of.inverse(groups.size());
  std::vector<std::tuple<Proposition, Cost, OperatorId>> effects;
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    effects.clear();
    for (const std::uint32_t rule : rules_of[group]) {
      for (const Proposition effect : relaxed.rules.effects[rule]) {
        effects.emplace_back(effect, relaxed.costs[rule], relaxed.operators[rule]);
      }
    }
    deadline.spend(effects.size());
    std::sort(effects.begin(), effects.end());
    Proposition previous = none;
    for (const auto& [effect, cost, op] : effects) {
      if (std::exchange(previous, effect) != effect) {
        achievements_.push({effect, cost});
        achievers_.push_back({group, op});
      }
    }
    achievements_.close();
    conditions_.add(groups.arguments(group));
    fresh_counters_.push_back({static_cast<std::uint32_t>(conditions_[group].size()), 0});
  }
  ready_.resize(groups.size() + 1);
  triggered_ = conditions_.inverse(relaxed.propositions());
}

inline void Exploration::achieve(std::uint32_t group) {
  const Cost before = counters_[group].cost;
  for (const Achievement& achievement : achievements_[group]) {
    const Cost after = std::min(before + achievement.cost, max_cost);
    if (after < costs_[achievement.effect]) {
      costs_[achievement.effect] = after;
      best_[achievement.effect] = &achievement - achievements_.items().data();
      queue_.push(after, achievement.effect);
    }
  }
}

template <bool additive>
Cost Exploration::explore(State state) {
  deadline_.spend(achievers_.size());
  counters_ = fresh_counters_;
  std::ranges::fill(costs_, infinity);
  queue_.clear();
  true_propositions_.for_each(state, [&](Proposition proposition) {
    costs_[proposition] = 0;
    best_[proposition] = none;
    queue_.push(0, proposition);
  });
  // The goal has one rule, so its first cost is final.
  while (costs_[goal_] == infinity && !queue_.empty()) {
    std::uint32_t* ready = ready_.data();
    queue_.pop_cheapest([&](Cost cost, Proposition proposition) {
      if (cost > costs_[proposition]) {
        return;
      }
      // Which group is completed cannot be predicted, so this loop has no branch.
      for (const std::uint32_t group : triggered_[proposition]) {
        Counter& counter = counters_[group];
        counter.cost = additive ? std::min(counter.cost + cost, max_cost) : cost;
        *ready = group;
        ready += --counter.missing == 0 ? 1 : 0;
      }
    });
    std::for_each(ready_.data(), ready, [&](std::uint32_t group) { achieve(group); });
  }
  return costs_[goal_];
}

Cost Exploration::maximum_cost(State state) { return explore<false>(state); }
Cost Exploration::additive_cost(State state) { return explore<true>(state); }

Cost Exploration::relaxed_plan_cost(State state) {
  for (const Step& step : plan_) {
    in_plan_[step.op] = 0;
  }
  plan_.clear();
  if (explore<true>(state) == infinity) {
    return infinity;
  }
  Cost total = 0;
  for (subgoals_.assign(1, goal_); !subgoals_.empty();) {
    const Proposition subgoal = subgoals_.back();
    const std::uint32_t achievement = std::exchange(best_[subgoal], none);
    subgoals_.pop_back();
    if (achievement == none) {
      continue;
    }
    const auto [group, op] = achievers_[achievement];
    for (const Proposition condition : conditions_[group]) {
      subgoals_.push_back(condition);
    }
    if (op == none) {
      continue;
    }
    plan_.push_back({costs_[subgoal], op, subgoal});
    if (std::exchange(in_plan_[op], 1) == 0) {
      total = std::min(total + achievements_.items()[achievement].cost, max_cost);
    }
  }
  return total;
}

}  // namespace opbench::classical::planning
