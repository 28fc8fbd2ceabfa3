#pragma once

#include "cost_queue.hpp"
#include "task/deadline.hpp"
#include "task/relaxed_task.hpp"

#include <vector>

namespace opbench::classical::planning {

/// Estimates from one sweep over the relaxed task, cheapest proposition first: h-max and h-add
/// (Bonet and Geffner, 2001), and h-FF (Hoffmann and Nebel, 2001) with h-add's best achievers.
class Exploration {
 public:
  Exploration(const GroundTask& task, const RelaxedTask& relaxed, Deadline& deadline);

  Cost maximum_cost(State state);
  Cost additive_cost(State state);
  Cost relaxed_plan_cost(State state);

  /// A step of a relaxed plan.
  struct Step {
    Cost level;  ///< the estimate for its purpose, which orders the steps
    OperatorId op;
    Proposition purpose;
  };

  /// The last relaxed plan, in no order. An operator is there once for each purpose.
  [[nodiscard]] const std::vector<Step>& plan() const { return plan_; }

  /// Did the last relaxed plan use the operator?
  [[nodiscard]] bool is_in_plan(OperatorId op) const { return in_plan_[op] != 0; }

 private:
  // Rules with the same conditions are counted down together, as one group.
  struct Counter {
    std::uint32_t missing;
    Cost cost;
  };
  struct Achievement {
    Proposition effect;
    Cost cost;
  };
  struct Achiever {
    std::uint32_t group;
    OperatorId op;
  };

  template <bool additive>
  Cost explore(State state);
  void achieve(std::uint32_t group);

  Deadline& deadline_;
  TruePropositions true_propositions_;
  Proposition goal_;
  Lists<Proposition> conditions_;    // by group
  Lists<Achievement> achievements_;  // by group
  std::vector<Achiever> achievers_;  // by achievement
  Lists<std::uint32_t> triggered_;   // groups, by proposition
  std::vector<Counter> fresh_counters_, counters_;
  std::vector<Cost> costs_;
  std::vector<std::uint32_t> best_;  // achievement, by proposition; `none` if the state has it
  CostQueue queue_;
  std::vector<std::uint32_t> ready_;  // room for every group

  std::vector<Step> plan_;
  std::vector<std::uint8_t> in_plan_;
  std::vector<Proposition> subgoals_;
};

}  // namespace opbench::classical::planning
