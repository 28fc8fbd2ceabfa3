#pragma once

#include "process/helper.hpp"
#include "validation/protocol.hpp"

#include <opbench/runner.hpp>
#include <opbench/validator.hpp>

#include <optional>

namespace opbench {

/// A bundled family's validator, in a process with its own limits. The process serves one problem
/// after another, and is replaced if it dies.
class IsolatedValidator final : public Validator {
 public:
  IsolatedValidator(ValidatorLimits limits, Tick tick) : limits_(limits), tick_(std::move(tick)) {}

  /// Throws InputError if the problem is at fault.
  void load(const Problem& problem);

  Verdict check(const Text& solution) override;

 private:
  ValidatorAnswer ask(const ValidatorQuestion& question, std::string_view solution = {});

  ValidatorLimits limits_;
  Tick tick_;
  ValidatorQuestion problem_;
  std::optional<Helper> process_;
};

}  // namespace opbench
