#pragma once

#include "support/mapf.hpp"
#include "support/process.hpp"

#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <fstream>
#include <functional>
#include <iterator>

namespace opbench::test {

/// A folder with the problem that the plugins of test/core/plugins solve, and suites on it.
class Corridor : public TempDir {
 public:
  Corridor() { MapfCase{{"..."}, {{{0, 0}, {2, 0}}}}.write(*this); }

  static std::string adapters() { return build_dir() / "test/adapters"; }

  /// A suite with these entries of `planners`. `keys` are further top-level lines.
  std::filesystem::path suite(const std::string& planners, const std::string& keys = "seeds: [0]",
                              const std::string& adapter = "faulty") const {
    return write("suite.yaml",
                 fmt::format("name: s\ngroups:\n  - adapter: {}\n    scenarios: [case.scen]\n"
                             "    planners: [{}]\n{}\n",
                             adapter, planners, keys));
  }

  Swept run(const std::filesystem::path& suite, std::vector<std::string> arguments = {},
            const std::vector<std::string>& variables = {}) const {
    arguments.insert(arguments.end(), {"--plugin-dir", adapters()});
    return run_suite(suite, *this / "results", arguments, variables);
  }

  /// An entry for a planner that writes the ids of its processes where pids() finds them.
  [[nodiscard]] std::string recording(const std::string& planner) const {
    return fmt::format("{{planner: {}, options: {{pids: '{}', gate: '{}'}}}}", planner,
                       (*this / "pids").string(), (*this / "gate").string());
  }

  [[nodiscard]] std::vector<pid_t> pids() const {
    std::ifstream file(*this / "pids");
    return {std::istream_iterator<pid_t>(file), {}};
  }

  [[nodiscard]] std::filesystem::path only_sweep() const {
    return std::filesystem::directory_iterator(*this / "results/s")->path();
  }
};

/// A sink made of a function.
class OnRow final : public ResultSink {
 public:
  explicit OnRow(std::function<void(const Row&)> action) : action_(std::move(action)) {}
  void write(const Row& row, const SweepStatus& /*status*/) override { action_(row); }

 private:
  std::function<void(const Row&)> action_;
};

}  // namespace opbench::test
