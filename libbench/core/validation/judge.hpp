#pragma once

#include "outcome/decision.hpp"
#include "process/abort.hpp"
#include "validation/isolated_validator.hpp"
#include "worker/client.hpp"

#include <opbench/family.hpp>

#include <exception>
#include <memory>
#include <optional>

namespace opbench {

/// A group's external validator, ready to run.
struct SecondOpinion {
  std::string name;
  PluginCall call;
};

/// Keeps the validator of the problem at hand, and turns whatever it does into a Judgement. With a
/// second opinion the two must agree; it judges alone where the family's reader does not support a
/// problem.
class Judge {
 public:
  using Second = std::optional<SecondOpinion>;

  Judge(const RunnerOptions& options, const Tick& tick)
      : families_(options.families, options.plugin_dirs),
        limits_(options.validator_limits),
        tick_([this, tick] { clock_.seconds(), tick(); }),
        isolated_(families_, limits_, tick_),
        worker_(tick_) {}

  /// Has the validator's process load a family while this one does something else.
  void start_early(const std::string& family);

  /// Reads a problem, before any planner can touch its files.
  void open(const Problem& problem);

  /// Why solutions of the open problem cannot be judged, if they cannot.
  [[nodiscard]] std::optional<Obstacle> obstacle(const Second& second = {}) const;

  /// Who judges them, for the row.
  [[nodiscard]] std::string name(const Second& second) const;

  /// Changes whenever a family's validator does. Empty for one that the host links, as that cannot
  /// be known.
  const std::string& hash_of(const std::string& family);

  /// Starts the clock on one run's solutions. They share the limit, as there may be very many.
  void begin_run() { deadline_ = clock_.seconds() + limits_.timeout_s; }
  [[nodiscard]] bool out_of_time() const { return !hosted_ && clock_.seconds() >= deadline_; }

  Judgement judge(std::string solution, const Second& second = {});

 private:
  Judgement judge_text(const Text& solution, const Second& second);

  FamilyCatalog families_;
  ValidatorLimits limits_;
  mutable AwakeClock clock_;
  Tick tick_;
  IsolatedValidator isolated_;
  std::unique_ptr<Validator> hosted_;
  WorkerClient worker_;  ///< its own, as the planner's journal is being read meanwhile

  double deadline_ = std::numeric_limits<double>::infinity();
  std::map<std::string, std::string> hashes_;  ///< by family
  std::string family_;
  Job problem_;                         ///< with only its inputs set
  std::optional<std::string> refusal_;  ///< why the family's reader refused the problem
  bool unsupported_ = false;            ///< it was refused for a feature, and not for a fault
  std::optional<std::string> failure_;  ///< why the validator failed while reading it
};

}  // namespace opbench
