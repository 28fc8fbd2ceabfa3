#pragma once

#include "families/family_catalog.hpp"
#include "families/family_process.hpp"

#include <opbench/validator.hpp>

namespace opbench {

/// A family module's validator, in a process with its own limits. The process serves one problem
/// after another, and is replaced if it dies.
class IsolatedValidator final : public Validator {
 public:
  IsolatedValidator(const FamilyCatalog& families, ValidatorLimits limits, Tick tick)
      : families_(families), process_(limits, std::move(tick)) {}

  /// Returns at once. Whatever goes wrong is reported by open().
  void start_early(const std::string& family);

  /// Throws InputError if the problem is at fault. If the module is, it ends the sweep.
  void open(const Problem& problem);

  Verdict check(const Text& solution) override;
  std::string rewrite(const Text& solution) override;

 private:
  void read_problem();
  ValidatorAnswer ask(ValidatorQuestion::Kind kind, const Text& solution);

  const FamilyCatalog& families_;
  FamilyProcess process_;
  std::string wanted_family_;
  std::string loaded_family_;
  ValidatorQuestion problem_;
};

}  // namespace opbench
