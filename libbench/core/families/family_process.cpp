#include "families/family_process.hpp"

#include "process/wire.hpp"

#include <fmt/core.h>

namespace opbench {

void FamilyProcess::start(const std::filesystem::path& module) {
  if (!process_) {
    process_.emplace("opbench-validator",
                     std::vector{std::to_string(limits_.memory_limit_mb), module.string()});
    loaded_.clear();
  }
}

void FamilyProcess::load(const std::filesystem::path& module) {
  start(module);
  if (loaded_ == module) {
    return;
  }
  loaded_.clear();
  try {
    ask({.kind = ValidatorQuestion::Kind::load_module, .module = module});
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw InputError(module, 0, fmt::format("while it was being loaded, {}", error.what()));
  }
  loaded_ = module;
}

ValidatorAnswer FamilyProcess::ask(const ValidatorQuestion& question, std::string_view solution) {
  const double asked_at = monotonic_s();
  const auto reply = process_->ask(wire::encode(question), tick_, limits_.timeout_s, solution);
  if (!reply) {
    const bool too_slow = monotonic_s() - asked_at >= limits_.timeout_s;
    process_.reset();
    throw std::runtime_error(too_slow ? fmt::format("it needed more than {} s", limits_.timeout_s)
                                      : "its process died");
  }
  auto answer = wire::decode<ValidatorAnswer>(*reply);
  switch (answer.kind) {
    case ValidatorAnswer::Kind::bad_input:
      throw InputError(answer.reason);
    case ValidatorAnswer::Kind::unsupported_input:
      throw UnsupportedInput(answer.reason);
    case ValidatorAnswer::Kind::failed:
      throw std::runtime_error(answer.reason);
    default:
      return answer;
  }
}

}  // namespace opbench
