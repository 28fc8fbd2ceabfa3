#pragma once

#include "run/decision.hpp"
#include "run/worker_client.hpp"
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

/// Where a SweepAborted ends: a request to stop returns, and any other cause is thrown on.
template <class Action>
void unless_stopped(const Action& action) {
  try {
    action();
  } catch (const SweepAborted& aborted) {
    if (aborted.cause) {
      std::rethrow_exception(aborted.cause);
    }
  }
}

/// A group's external validator, ready to run.
struct SecondOpinion {
  std::string name;
  PluginCall call;
};

/// Keeps the validator of the problem at hand, and turns whatever it does into a Judgement. With a
/// second opinion the two must agree; it judges alone where the family's reader refuses a problem.
class Judge {
 public:
  using Second = std::optional<SecondOpinion>;

  Judge(Families host_families, ValidatorLimits limits, const Tick& tick)
      : host_families_(std::move(host_families)),
        limits_(limits),
        isolated_(limits, tick),
        worker_(tick) {}

  /// Reads a problem, before any planner can touch its files.
  void open(const Problem& problem);

  /// Why solutions of the open problem cannot be judged, if they cannot.
  [[nodiscard]] std::optional<Obstacle> obstacle(const Second& second = {}) const;

  /// Who judges them, for the row.
  [[nodiscard]] std::string name(const Second& second) const;

  /// Starts the clock on one run's solutions. They share the limit, as there may be very many.
  void begin_run() { deadline_ = monotonic_s() + limits_.timeout_s; }
  [[nodiscard]] bool out_of_time() const { return !hosted_ && monotonic_s() >= deadline_; }

  Judgement judge(std::string solution, const Second& second = {});

 private:
  Judgement judge_text(const Text& solution, const Second& second);

  Families host_families_;
  ValidatorLimits limits_;
  IsolatedValidator isolated_;
  std::unique_ptr<Validator> hosted_;
  WorkerClient worker_;  ///< its own, as the planner's journal is being read meanwhile

  double deadline_ = std::numeric_limits<double>::infinity();
  std::string family_;
  NamedTexts inputs_;
  std::optional<std::string> refusal_;  ///< the problem is at fault
  std::optional<std::string> failure_;  ///< the validator is
};

}  // namespace opbench
