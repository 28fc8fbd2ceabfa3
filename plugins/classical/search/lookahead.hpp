#pragma once

#include "heuristics/relaxed_plan.hpp"
#include "state_space.hpp"
#include "task/relaxed_task.hpp"

#include <vector>

namespace opbench::classical::planning {

/// Carries out as much of a relaxed plan as the real task allows (Vidal, 2004). Where steps rarely
/// interfere, one evaluation then pays for hundreds of them.
class Lookahead {
 public:
  Lookahead(const GroundTask& task, const RelaxedTask& relaxed, const StateSpace& space,
            Deadline& deadline)
      : task_(task),
        relaxed_(relaxed),
        space_(space),
        deadline_(deadline),
        achiever_(positive(task.facts()), none) {}

  void start(const std::vector<RelaxedPlan::Step>& plan);

  /// The next operator to apply in this complete state, or `none`.
  OperatorId next(State state);

 private:
  OperatorId substitute(State state);
  [[nodiscard]] Literal purpose(const RelaxedPlan::Step& step) const {
    return relaxed_.literals[step.purpose];
  }

  const GroundTask& task_;
  const RelaxedTask& relaxed_;
  const StateSpace& space_;
  Deadline& deadline_;
  std::vector<RelaxedPlan::Step> pending_;
  std::vector<OperatorId> applicable_;
  std::vector<OperatorId> achiever_;  // by literal; `none` outside substitute()
};

}  // namespace opbench::classical::planning
