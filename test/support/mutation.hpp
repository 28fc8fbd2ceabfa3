#pragma once

#include <random>
#include <vector>

namespace opbench::test {

/// The steps of a solution with one change: a step dropped, repeated, exchanged with another,
/// replaced by `other` or preceded by it; or the end cut off. There must be a step.
template <class Step>
std::vector<Step> mutated(std::vector<Step> steps, const Step& other, std::mt19937& random) {
  const auto any = [&] {
    return steps.begin() + static_cast<std::ptrdiff_t>(random() % steps.size());
  };
  const auto at = any();
  switch (random() % 6) {
    case 0:
      steps.erase(at);
      break;
    case 1:
      steps.insert(at, Step(*at));
      break;
    case 2:
      std::iter_swap(at, any());
      break;
    case 3:
      *at = other;
      break;
    case 4:
      steps.insert(at, other);
      break;
    default:
      steps.erase(at, steps.end());
  }
  return steps;
}

}  // namespace opbench::test
