#pragma once

#include "families/protocol.hpp"
#include "process/helper.hpp"

#include <opbench/runner.hpp>

namespace opbench {

/// The library's side of opbench-validator, which runs a family's code under limits of its own.
class FamilyProcess {
 public:
  FamilyProcess(ValidatorLimits limits, Tick tick) : limits_(limits), tick_(std::move(tick)) {}

  /// Starts the process, unless it is running. It begins to load the module, and nobody waits.
  void start(const std::filesystem::path& module);

  /// Starts the process if need be, and has it load a module. Throws InputError, with the loader's
  /// message, if that fails or kills it.
  void load(const std::filesystem::path& module);

  /// False before it starts, and after a question that the process did not survive.
  [[nodiscard]] bool is_running() const { return process_.has_value(); }

  /// Throws what the family threw, or std::runtime_error if the process died or took too long.
  ValidatorAnswer ask(const ValidatorQuestion& question, std::string_view solution = {});

 private:
  ValidatorLimits limits_;
  Tick tick_;
  std::optional<Helper> process_;
  std::filesystem::path loaded_;
};

}  // namespace opbench
