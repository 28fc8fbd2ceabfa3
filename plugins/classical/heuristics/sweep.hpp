// The cost of every proposition of a relaxed task, as h-max and h-add define it (Bonet and Geffner,
// 2001).
#pragma once

#include "cost_queue.hpp"
#include "task/deadline.hpp"
#include "task/relaxed_task.hpp"

#include <vector>

namespace opbench::classical::planning {

/// How the costs of a rule's conditions make its own.
enum class Combine { maximum, sum };

/// Rules with the same conditions form a group, and an achievement is one effect of a group.
struct RuleGroups {
  struct Achievement {
    Proposition effect;
    Cost cost;
  };
  struct Achiever {
    std::uint32_t group;
    OperatorId op;
  };

  RuleGroups(const RelaxedTask& relaxed, Deadline& deadline);

  Lists<Proposition> conditions;    ///< by group
  Lists<Achievement> achievements;  ///< by group
  std::vector<Achiever> achievers;  ///< by achievement
  Lists<std::uint32_t> triggered;   ///< groups, by proposition
};

/// Settles propositions in the order of their cost.
class Sweep {
 public:
  Sweep(const GroundTask& task, const RelaxedTask& relaxed, Combine combine, Deadline& deadline);

  /// Goes only as far as the goal's cost needs.
  void run(State state);

  [[nodiscard]] Cost goal_cost() const { return costs_[goal_]; }

 private:
  friend class Repair;
  friend class RelaxedPlan;

  struct Counter {
    std::uint32_t missing;
    Cost cost;
  };

  // In units of one look at a condition or an effect.
  static constexpr std::int64_t work_per_proposition = 12;

  // Until the queue is empty or the goal has a cost, if it had none before.
  void settle();
  template <Combine combine>
  void settle_by();

  void improve(Proposition proposition, Cost cost, std::uint32_t achievement) {
    costs_[proposition] = cost;
    best_[proposition] = achievement;
    queue_.push(cost, proposition);
  }

  // Returns the work.
  std::int64_t achieve(std::uint32_t group, Cost before) {
    const auto achievements = groups_.achievements[group];
    for (const RuleGroups::Achievement& achievement : achievements) {
      const Cost after = std::min(before + achievement.cost, max_cost);
      if (after < costs_[achievement.effect]) {
        improve(achievement.effect, after, &achievement - groups_.achievements.items().data());
      }
    }
    return std::ssize(achievements);
  }

  Deadline& deadline_;
  Combine combine_;
  RuleGroups groups_;
  TruePropositions true_propositions_;
  Proposition goal_;
  std::vector<Counter> fresh_counters_, counters_;  // by group
  std::vector<std::uint32_t> ready_;                // room for every group
  std::vector<Cost> costs_;
  std::vector<std::uint32_t> best_;  // achievement, by proposition; `none` if the state has it
  CostQueue queue_;
  std::int64_t work_ = 0;  // since the evaluation of this state began
};

}  // namespace opbench::classical::planning
