#pragma once

#include "run/decision.hpp"
#include "validation/isolated_validator.hpp"

#include <opbench/family.hpp>

#include <exception>
#include <memory>
#include <optional>

namespace opbench {

/// Carries an exception that must end the sweep past the judge, which blames any std::exception
/// on the run at hand. An empty cause is a request to stop.
struct SweepAborted {
  std::exception_ptr cause;
};

template <class Action>
void abort_sweep_on_error(const Action& action) {
  try {
    action();
  } catch (const std::exception&) {
    throw SweepAborted{std::current_exception()};
  }
}

/// Keeps the validator of the problem at hand, and turns whatever it does into a Judgement.
class Judge {
 public:
  Judge(Families host_families, ValidatorLimits limits, Tick tick)
      : host_families_(std::move(host_families)), isolated_(limits, std::move(tick)) {}

  /// Reads a problem, before any planner can touch its files. Returns what is wrong with it.
  std::optional<Obstacle> open(const Problem& problem);

  /// Judges a solution of the open problem.
  Judgement judge(const std::string& solution);

 private:
  Families host_families_;
  IsolatedValidator isolated_;
  std::unique_ptr<Validator> hosted_;
};

}  // namespace opbench
