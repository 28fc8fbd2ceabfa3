#include "cut_finder.hpp"

namespace opbench::classical::planning {

CutFinder::CutFinder(const GroundTask& task, const RelaxedTask& relaxed, Deadline& deadline)
    : relaxed_(relaxed),
      deadline_(deadline),
      true_propositions_(task, relaxed),
      triggered_(relaxed.rules.conditions.inverse(relaxed.propositions())),
      achievers_(relaxed.rules.effects.inverse(relaxed.propositions())),
      levels_(relaxed.propositions()),
      ready_(relaxed.rules.size() + 1),
      zones_(relaxed.propositions()),
      in_cut_(relaxed.rules.size()) {
  for (std::uint32_t rule = 0; rule < relaxed.rules.size(); ++rule) {
    const auto conditions = static_cast<std::uint32_t>(relaxed.rules.conditions[rule].size());
    fresh_rules_.push_back({relaxed.costs[rule], conditions, none, 0});
  }
}

inline void CutFinder::update_effects(std::uint32_t rule) {
  const Cost level = std::min(rules_[rule].level + rules_[rule].cost, max_cost);
  for (const Proposition effect : relaxed_.rules.effects[rule]) {
    if (level < levels_[effect]) {
      levels_[effect] = level;
      queue_.push(level, effect);
    }
  }
}

bool CutFinder::explore(State state) {
  deadline_.spend(rules_.size());
  std::ranges::fill(levels_, infinity);
  queue_.clear();
  true_propositions_.for_each(state, [&](Proposition proposition) {
    levels_[proposition] = 0;
    queue_.push(0, proposition);
  });
  // If the goal is free, no cut is left to find.
  while (!queue_.empty() && levels_[relaxed_.goal] != 0) {
    std::uint32_t* ready = ready_.data();
    queue_.pop_cheapest([&](Cost level, Proposition proposition) {
      if (level > levels_[proposition]) {
        return;
      }
      // Which rule is completed cannot be predicted, so this loop has no branch.
      for (const std::uint32_t rule : triggered_[proposition]) {
        rules_[rule].supporter = proposition;
        rules_[rule].level = level;
        *ready = rule;
        ready += --rules_[rule].missing == 0 ? 1 : 0;
      }
    });
    std::for_each(ready_.data(), ready, [&](std::uint32_t rule) { update_effects(rule); });
  }
  return levels_[relaxed_.goal] != infinity;
}

Cost CutFinder::next_cut() {
  if (levels_[relaxed_.goal] == 0) {
    return 0;
  }
  deadline_.spend(rules_.size());
  mark_goal_zone();
  std::erase_if(cut_, [&](std::uint32_t rule) {
    in_cut_[rule] = 0;
    return !is_before_goal(rules_[rule].supporter);
  });
  for (const Proposition proposition : marked_) {
    zones_[proposition] = Zone::unknown;
  }
  Cost cost = infinity;
  for (const std::uint32_t rule : cut_) {
    cost = std::min(cost, rules_[rule].cost);
  }
  queue_.clear();
  for (const std::uint32_t rule : cut_) {
    rules_[rule].cost -= cost;
    update_effects(rule);
  }
  lower_levels();
  return cost;
}

void CutFinder::mark(Proposition proposition, Zone zone) {
  zones_[proposition] = zone;
  marked_.push_back(proposition);
}

// The goal zone reaches the goal for free. Leaves the rules that lead into it at a cost in cut_.
void CutFinder::mark_goal_zone() {
  cut_.clear();
  marked_.clear();
  mark(relaxed_.goal, Zone::goal);
  for (std::size_t next = 0; next < marked_.size();) {
    for (const std::uint32_t rule : achievers_[marked_[next++]]) {
      const RuleState& achiever = rules_[rule];
      if (achiever.missing > 0 || zones_[achiever.supporter] == Zone::goal) {
        continue;
      }
      if (achiever.cost == 0) {
        mark(achiever.supporter, Zone::goal);
      } else if (std::exchange(in_cut_[rule], 1) == 0) {
        cut_.push_back(rule);
      }
    }
  }
}

// Can the state reach it without passing through the goal zone? That holds for everything below
// the goal's level, so a short search backwards replaces a sweep over the whole task.
bool CutFinder::is_before_goal(Proposition start) {
  const auto is_known_before = [&](Proposition proposition) {
    return levels_[proposition] < levels_[relaxed_.goal] ||
           zones_[proposition] == Zone::before_goal;
  };
  if (is_known_before(start) || zones_[start] != Zone::unknown) {
    return is_known_before(start);
  }
  const std::size_t first = marked_.size();
  mark(start, Zone::behind_goal);
  for (std::size_t next = first; next < marked_.size(); ++next) {
    for (const std::uint32_t rule : achievers_[marked_[next]]) {
      if (rules_[rule].missing > 0) {
        continue;
      }
      const Proposition supporter = rules_[rule].supporter;
      if (is_known_before(supporter)) {
        for (; marked_.size() > first; marked_.pop_back()) {
          zones_[marked_.back()] = Zone::unknown;
        }
        mark(start, Zone::before_goal);
        return true;
      }
      if (zones_[supporter] == Zone::unknown) {
        mark(supporter, Zone::behind_goal);
      }
    }
  }
  return false;
}

void CutFinder::lower_levels() {
  while (!queue_.empty()) {
    queue_.pop_cheapest([&](Cost level, Proposition proposition) {
      if (level > levels_[proposition]) {
        return;
      }
      std::uint32_t* supported = ready_.data();
      for (const std::uint32_t rule : triggered_[proposition]) {
        *supported = rule;
        supported += static_cast<int>(rules_[rule].supporter == proposition) &
                     static_cast<int>(rules_[rule].missing == 0);
      }
      std::for_each(ready_.data(), supported, [&](std::uint32_t rule) { update_supporter(rule); });
    });
  }
}

inline void CutFinder::update_supporter(std::uint32_t rule) {
  RuleState& state = rules_[rule];
  Proposition supporter = state.supporter;
  Cost highest = levels_[supporter];
  for (const Proposition condition : relaxed_.rules.conditions[rule]) {
    supporter = levels_[condition] > highest ? condition : supporter;
    highest = std::max(highest, levels_[condition]);
  }
  state.supporter = supporter;
  if (highest < state.level) {
    state.level = highest;
    update_effects(rule);
  }
}

}  // namespace opbench::classical::planning
