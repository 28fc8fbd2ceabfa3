#include "validation/isolated_validator.hpp"

#include "data/json_reader.hpp"
#include "process/abort.hpp"

namespace opbench {

void IsolatedValidator::start_early(const std::string& family) {
  try {
    process_.start(families_.module_of(family));
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): open() tries again
  }
}

void IsolatedValidator::open(const Problem& problem) {
  problem_ = {.kind = ValidatorQuestion::Kind::read_problem,
              .parameters = problem.parameters.json()};
  for (const ProblemFile& file : problem.files) {
    problem_.files.emplace_back(file.role, file.path);
  }
  wanted_family_ = problem.family;
  read_problem();
}

void IsolatedValidator::read_problem() {
  if (!process_.is_running() || loaded_family_ != wanted_family_) {
    abort_sweep_on_error([&] {
      try {
        process_.load(families_.module_of(wanted_family_));
      } catch (const InputError& error) {
        // Neither the problem nor the planner is to blame, so the runs stay pending.
        throw std::runtime_error(std::string("the validator cannot start: ") + error.what());
      }
    });
    loaded_family_ = wanted_family_;
  }
  process_.ask(problem_);
}

ValidatorAnswer IsolatedValidator::ask(ValidatorQuestion::Kind kind, const Text& solution) {
  if (!process_.is_running()) {
    read_problem();
  }
  return process_.ask({.kind = kind}, solution.content());
}

Verdict IsolatedValidator::check(const Text& solution) {
  const ValidatorAnswer answer = ask(ValidatorQuestion::Kind::check, solution);
  Value details = parse_json(answer.details, "the verdict");
  Verdict verdict = answer.kind == ValidatorAnswer::Kind::accepted
                        ? Verdict::accept(answer.cost, std::move(details))
                        : Verdict::reject(answer.reason, std::move(details));
  verdict.maximise = answer.maximise;
  return verdict;
}

std::string IsolatedValidator::rewrite(const Text& solution) {
  return ask(ValidatorQuestion::Kind::rewrite, solution).details;
}

}  // namespace opbench
