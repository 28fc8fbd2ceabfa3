#pragma once

#include "sweep.hpp"

#include <vector>

namespace opbench::classical::planning {

/// h-FF (Hoffmann and Nebel, 2001): a plan for the relaxed task, from a sweep's best achievements.
class RelaxedPlan {
 public:
  struct Step {
    Cost level;  ///< the cost of its purpose, which orders the steps
    OperatorId op;
    Proposition purpose;
  };

  explicit RelaxedPlan(const GroundTask& task) : is_used_(task.operators.size()) {}

  /// Returns the plan's cost. It uses up the sweep's achievements.
  Cost extract(Sweep& sweep);

  /// In no order. An operator is there once for each purpose.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] bool uses(OperatorId op) const { return is_used_[op] != 0; }

 private:
  std::vector<Step> steps_;
  std::vector<std::uint8_t> is_used_;
  std::vector<Proposition> subgoals_;
};

}  // namespace opbench::classical::planning
