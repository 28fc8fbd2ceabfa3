#pragma once

#include <opbench/classical/task.hpp>
#include <opbench/validator.hpp>

#include <utility>

namespace opbench::classical {

/// Replays a plan on the lifted task, rechecks the goal and recomputes the cost.
class PlanValidator : public Validator {
 public:
  explicit PlanValidator(Task task) : task_(std::move(task)) {}

  Verdict check(const Text& solution) override;

 private:
  Task task_;
};

}  // namespace opbench::classical
