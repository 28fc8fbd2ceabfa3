#include "validation/judge.hpp"

#include "data/hash.hpp"
#include "validation/external_validator.hpp"

#include <opbench/undecided.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace opbench {
namespace {

using Kind = Judgement::Kind;

Judgement undecided(std::string reason) {
  return {Kind::undecided, Verdict::reject(std::move(reason))};
}

Judgement unreadable(const InputError& error) {
  return undecided(std::string("the solution is unreadable: ") + error.what());
}

Judgement ask(Validator& validator, const Text& solution, const std::string& name) {
  const auto no_verdict = [&](const std::exception& error) {
    return undecided(fmt::format("{} could not decide: {}", name, error.what()));
  };
  try {
    Verdict verdict = validator.check(solution);
    return {verdict.valid ? Kind::accepted : Kind::rejected, std::move(verdict)};
  } catch (const Undecided& error) {
    return no_verdict(error);
  } catch (const InputError& error) {
    return unreadable(error);
  } catch (const std::exception& error) {
    return no_verdict(error);
  }
}

Judgement with_cost(Judgement judgement, const std::string& name) {
  return judgement.kind == Kind::accepted && !std::isfinite(judgement.verdict.cost)
             ? undecided(name + " accepted the solution, but gave no cost")
             : std::move(judgement);
}

std::string opinion(const Judgement& judgement, const std::string& name) {
  const Verdict& verdict = judgement.verdict;
  if (judgement.kind == Kind::undecided) {
    return verdict.reason;
  }
  if (judgement.kind == Kind::rejected) {
    return fmt::format("{} says invalid ({})", name, verdict.reason);
  }
  return name + " says valid" +
         (std::isnan(verdict.cost) ? "" : fmt::format(" with cost {}", verdict.cost));
}

Judgement reconcile(Judgement first, const Judgement& second, const std::string& first_name,
                    const std::string& second_name) {
  // Programs print six digits by default. One that prints no cost does not differ in it.
  const bool costs_differ =
      std::abs(first.verdict.cost - second.verdict.cost) > 1e-5 * std::abs(first.verdict.cost);
  if (first.kind == Kind::accepted && second.kind == Kind::accepted && !costs_differ) {
    return first;
  }
  // A rejection stands on its own reason, even if the second validator fails on that solution.
  if (first.kind == Kind::rejected && second.kind != Kind::accepted) {
    return first;
  }
  const bool both_decided = first.kind != Kind::undecided && second.kind != Kind::undecided;
  return undecided(fmt::format("{}{}; {}", both_decided ? "the validators disagree: " : "",
                               opinion(first, first_name), opinion(second, second_name)));
}

}  // namespace

void Judge::start_early(const std::string& family) {
  if (!families_.linked(family)) {
    isolated_.start_early(family);
  }
}

void Judge::open(const Problem& problem) {
  family_ = problem.family;
  problem_ = job_on(problem);
  hosted_.reset();
  refusal_.reset();
  failure_.reset();
  try {
    if (const auto family = families_.linked(problem.family)) {
      hosted_ = family->validator(problem);
    } else {
      isolated_.open(problem);
    }
  } catch (const InputError& error) {
    refusal_ = error.what();
    unsupported_ = dynamic_cast<const UnsupportedInput*>(&error) != nullptr;
  } catch (const std::exception& error) {
    failure_ = error.what();
  }
}

std::optional<Obstacle> Judge::obstacle(const Second& second) const {
  if (failure_) {
    return Obstacle{Outcome::error, "the validator could not decide: " + *failure_};
  }
  if (refusal_ && !(second && unsupported_)) {
    return Obstacle{Outcome::error, "the problem is at fault: " + *refusal_};
  }
  return std::nullopt;
}

std::string Judge::name(const Second& second) const {
  std::string own = "opbench-" + family_;
  if (!second) {
    return own;
  }
  return refusal_ ? second->name : own + " + " + second->name;
}

const std::string& Judge::hash_of(const std::string& family) {
  const auto [place, is_new] = hashes_.try_emplace(family);
  try {
    // A module may keep its readers in one of opbench's libraries.
    if (is_new && !families_.linked(family)) {
      place->second = hash_bytes(read_bytes(families_.module_of(family)) +
                                 Environment::current().harness_version);
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // Opening a problem says what is wrong with the module.
  }
  return place->second;
}

Judgement Judge::judge(std::string solution, const Second& second) {
  if (out_of_time()) {
    return undecided(
        fmt::format("the validator could not decide: checking the solutions took over {} s in all",
                    limits_.timeout_s));
  }
  try {
    return judge_text({"solution", std::move(solution)}, second);
  } catch (const InputError& error) {
    return unreadable(error);
  } catch (const std::runtime_error& error) {
    return undecided(std::string("the validator could not decide: ") + error.what());
  }
}

Judgement Judge::judge_text(const Text& solution, const Second& second) {
  Validator& own = hosted_ ? *hosted_ : isolated_;
  if (!second) {
    return with_cost(ask(own, solution, "the validator"), "the validator");
  }
  ExternalValidator external(worker_, second->call, problem_, limits_);
  if (refusal_) {
    return with_cost(ask(external, solution, second->name), second->name);
  }
  Judgement first = with_cost(ask(own, solution, "the validator"), "the validator");
  // What our reader could not read or decide goes to the other validator as it was written.
  const Text steps =
      first.kind == Kind::undecided ? solution : Text(solution.name(), own.rewrite(solution));
  return reconcile(std::move(first), ask(external, steps, second->name), name({}), second->name);
}

}  // namespace opbench
