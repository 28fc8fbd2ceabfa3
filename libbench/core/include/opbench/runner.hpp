#pragma once

#include <opbench/adapters.hpp>
#include <opbench/family.hpp>
#include <opbench/outcome.hpp>
#include <opbench/request.hpp>
#include <opbench/row.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

namespace opbench {

struct SweepStatus {
  std::filesystem::path folder;
  std::size_t requests = 0;
  OutcomeCounts outcomes;  ///< of all its rows, those from before a resume too

  [[nodiscard]] bool complete() const { return outcomes.total() == requests; }

  /// False if every row is `error`, `skipped` or `not-installed`, so that nothing was measured.
  [[nodiscard]] bool any_planner_ran() const {
    return outcomes.total() >
           outcomes[Outcome::error] + outcomes[Outcome::skipped] + outcomes[Outcome::not_installed];
  }
};

/// Follows a sweep, on the thread that runs it. An exception from a sink ends the sweep, with its
/// rows stored, and reaches the caller.
class ResultSink {
 public:
  virtual ~ResultSink() = default;

  /// The requests are stored, and nothing has run yet.
  virtual void begin(const SweepStatus& /*status*/) {}

  /// A row has been stored, and `status` counts it.
  virtual void write(const Row& row, const SweepStatus& status) = 0;

  /// Called several times a second while a run is in progress.
  virtual void wait(const Request& /*running*/, const SweepStatus& /*status*/) {}
};

/// Limits on the bundled validators, for reading a problem and for each solution.
struct ValidatorLimits {
  double timeout_s = 300;
  std::uint64_t memory_limit_mb = 8192;
};

struct RunnerOptions {
  PluginDirs plugin_dirs = {};
  Families families = {};
  ValidatorLimits validator_limits = {};
  ResultSink* sink = nullptr;
  std::stop_token stop = {};  ///< kills the run in progress, which stays pending
};

struct SweepOptions {
  std::filesystem::path output = "results";  ///< the sweep is output/<suite>/<UTC stamp>
  std::optional<std::size_t> limit = {};     ///< the first runs of each group; the rest are skipped
};

/// For each request, whether SweepOptions::limit skips it.
std::vector<bool> past_limit(const RequestList& list, std::optional<std::size_t> limit);

/// Runs requests, each in a process of its own, and stores one row for each.
class Runner {
 public:
  explicit Runner(RunnerOptions options = {}) : options_(std::move(options)) {}

  /// Throws InputError if a plugin that loads lacks a requested planner, heuristic or option.
  void check(const RequestList& list) const;

  /// Checks the list, stores it in a new sweep, and runs it.
  SweepStatus run(const RequestList& list, const SweepOptions& options = {}) const;

  /// Runs the requests that have no row. Throws InputError if a problem or plugin has changed, or
  /// if another process is running the sweep.
  SweepStatus resume(const std::filesystem::path& sweep) const;

 private:
  RunnerOptions options_;
};

}  // namespace opbench
