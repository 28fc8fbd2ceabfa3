#pragma once

#include <opbench/row.hpp>
#include <opbench/runner.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opbench {

struct ReplayOptions {
  /// Gets the planner's output as it comes.
  std::function<void(std::string_view)> output = {};

  /// A new or empty folder to run in, which is then kept, with the solution in it.
  std::filesystem::path keep = {};

  /// A command such as {"gdb", "--args"}, under which the process that loads the plugin runs. It
  /// has the host's terminal, and nothing kills it at the deadline.
  std::vector<std::string> wrapper = {};
};

struct Replayed {
  std::optional<Row> recorded;           ///< empty if the run is still pending in its sweep
  std::optional<Row> row;                ///< empty if the replay was stopped
  std::vector<std::string> differences;  ///< in the problem, the plugin, the outcome or the cost
};

/// Runs one request of a sweep again, with today's files, and changes nothing in the sweep. The
/// start of a run id will do. Of `runner`, the jobs, the cluster and the sink do not apply.
Replayed replay(const std::filesystem::path& sweep, const std::string& run_id,
                const ReplayOptions& options = {}, const RunnerOptions& runner = {});

}  // namespace opbench
