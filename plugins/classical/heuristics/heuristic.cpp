#include "heuristic.hpp"

#include "exploration.hpp"
#include "lmcut.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace opbench::classical::planning {
namespace {

// Outside the goal, at least the cheapest operator remains to be paid.
class Blind : public Heuristic {
 public:
  explicit Blind(const HeuristicInputs& inputs)
      : goal_(inputs.task.goal),
        cheapest_(inputs.task.costs.empty() ? infinity : std::ranges::min(inputs.task.costs)) {}

  Cost evaluate(State state) override { return all_hold(state, goal_) ? 0 : cheapest_; }

 private:
  std::span<const Literal> goal_;
  Cost cheapest_;
};

class GoalCount : public Heuristic {
 public:
  explicit GoalCount(const HeuristicInputs& inputs) : goal_(inputs.task.goal) {}

  Cost evaluate(State state) override {
    return static_cast<Cost>(
        std::ranges::count_if(goal_, [&](Literal literal) { return !holds(state, literal); }));
  }

 private:
  std::span<const Literal> goal_;
};

template <Cost (Exploration::*estimate)(State)>
class Explored : public Heuristic {
 public:
  explicit Explored(const HeuristicInputs& inputs)
      : exploration_(inputs.task, relax(inputs.task, inputs.deadline), inputs.deadline) {}

  Cost evaluate(State state) override { return (exploration_.*estimate)(state); }

 private:
  Exploration exploration_;
};

template <class Kind>
std::unique_ptr<Heuristic> make(const HeuristicInputs& inputs) {
  return std::make_unique<Kind>(inputs);
}

constexpr std::array<HeuristicKind, 6> kinds{{
    {"hff", false, make<Explored<&Exploration::relaxed_plan_cost>>},
    {"hadd", false, make<Explored<&Exploration::additive_cost>>},
    {"hmax", true, make<Explored<&Exploration::maximum_cost>>},
    {"lmcut", true, make_lmcut},
    {"goalcount", false, make<GoalCount>},
    {"blind", true, make<Blind>},
}};

}  // namespace

std::span<const HeuristicKind> heuristic_kinds() { return kinds; }

const HeuristicKind& heuristic_kind(std::string_view name) {
  for (const HeuristicKind& kind : kinds) {
    if (name == kind.name) {
      return kind;
    }
  }
  throw std::invalid_argument("there is no heuristic '" + std::string(name) + "'");
}

}  // namespace opbench::classical::planning
