#include "validation/isolated_validator.hpp"

#include "data/json_reader.hpp"
#include "process/abort.hpp"
#include "process/wire.hpp"

#include <fmt/core.h>

namespace opbench {

void IsolatedValidator::load(const Problem& problem) {
  problem_ = {.family = problem.family, .parameters = problem.parameters.json()};
  for (const ProblemFile& file : problem.files) {
    problem_.files.emplace_back(file.role, file.path);
  }
  ask(problem_);
}

Verdict IsolatedValidator::check(const Text& solution) {
  if (!process_) {
    ask(problem_);
  }
  const ValidatorAnswer answer = ask({}, solution.content());
  Value details = parse_json(answer.details, "the verdict");
  return answer.kind == ValidatorAnswer::Kind::accepted
             ? Verdict::accept(answer.cost, std::move(details))
             : Verdict::reject(answer.reason, std::move(details));
}

ValidatorAnswer IsolatedValidator::ask(const ValidatorQuestion& question,
                                       std::string_view solution) {
  if (!process_) {
    abort_sweep_on_error([&] {
      process_.emplace("opbench-validator", std::vector{std::to_string(limits_.memory_limit_mb)});
    });
  }
  const double asked_at = monotonic_s();
  const auto reply = process_->ask(wire::encode(question), tick_, limits_.timeout_s, solution);
  if (!reply) {
    const bool too_slow = monotonic_s() - asked_at >= limits_.timeout_s;
    process_.reset();
    throw std::runtime_error(too_slow ? fmt::format("it needed more than {} s", limits_.timeout_s)
                                      : "its process died");
  }
  auto answer = wire::decode<ValidatorAnswer>(*reply);
  if (answer.kind == ValidatorAnswer::Kind::bad_input) {
    throw InputError(answer.reason);
  }
  if (answer.kind == ValidatorAnswer::Kind::failed) {
    throw std::runtime_error(answer.reason);
  }
  return answer;
}

}  // namespace opbench
