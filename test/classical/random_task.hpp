// Random PDDL tasks, each with a naive model of its meaning that shares no code with the product.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace opbench::test {

class RandomTask {
 public:
  enum class Language { strips, disjunctive, full };

  using State = std::uint64_t;  ///< one bit for each atom

  struct Step {
    std::string text;
    std::function<std::optional<State>(State)> apply;  ///< nothing if it is not applicable
    double cost = 0;
  };

  struct Optimum {
    bool is_known = true;  ///< false if there are too many states
    std::optional<double> cost = {};
  };

  /// `disjunctive` has every kind of condition, and `full` adds conditional effects and axioms.
  RandomTask(std::uint32_t seed, Language language);

  [[nodiscard]] Optimum optimum(bool count_steps) const;

  std::string domain, problem;
  State initial = 0;
  std::vector<Step> steps;
  std::function<bool(State)> is_goal;
};

}  // namespace opbench::test
