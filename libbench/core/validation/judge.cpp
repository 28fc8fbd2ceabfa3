#include "validation/judge.hpp"

#include <algorithm>
#include <cmath>

namespace opbench {
namespace {

std::string could_not_decide(const std::exception& error) {
  return std::string("the validator could not decide: ") + error.what();
}

}  // namespace

std::optional<Obstacle> Judge::open(const Problem& problem) {
  hosted_.reset();
  try {
    const auto family = std::ranges::find(host_families_, problem.family, &Family::name);
    if (family == host_families_.end()) {
      isolated_.load(problem);
    } else {
      hosted_ = (*family)->validator(problem);
    }
    return std::nullopt;
  } catch (const InputError& error) {
    return Obstacle{Outcome::error, std::string("the problem is at fault: ") + error.what()};
  } catch (const std::exception& error) {
    return Obstacle{Outcome::error, could_not_decide(error)};
  }
}

Judgement Judge::judge(const std::string& solution) {
  try {
    Validator& validator = hosted_ ? *hosted_ : isolated_;
    Verdict verdict = validator.check({"solution", solution});
    if (verdict.valid && !std::isfinite(verdict.cost)) {
      throw std::runtime_error("the cost is not a finite number");
    }
    return {verdict.valid ? Judgement::Kind::accepted : Judgement::Kind::rejected,
            std::move(verdict)};
  } catch (const InputError& error) {
    return {.verdict = Verdict::reject(std::string("the solution is unreadable: ") + error.what())};
  } catch (const std::exception& error) {
    return {.verdict = Verdict::reject(could_not_decide(error))};
  }
}

}  // namespace opbench
