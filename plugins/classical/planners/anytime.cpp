#include "anytime.hpp"

#include "anytime_methods.hpp"
#include "satisficing.hpp"

#include <array>

namespace opbench::classical::planning {
namespace {

// The search of `satisficing`, on the original task.
class FirstPlan : public Method {
 public:
  FirstPlan(const HeuristicInputs& inputs, SearchStatistics& statistics)
      : space_(inputs.task, inputs.deadline),
        search_(std::in_place, inputs, space_, std::vector<Cost>(inputs.task.costs.size(), 1),
                statistics) {}

  /// Returns false when it is over.
  bool advance() {
    if (search_ && !search_->step()) {
      plan = std::move(search_->plan);
      search_.reset();
    }
    return search_.has_value();
  }

  bool step(Incumbent& best) override {
    if (best.exists()) {
      search_.reset();
      return false;
    }
    if (advance()) {
      return true;
    }
    best.take_result(plan ? std::optional(best.pruned.from_original(*plan)) : std::nullopt);
    return false;
  }

  [[nodiscard]] double share(const Incumbent& /*best*/) const override { return 2.5; }

  std::optional<Plan> plan;

 private:
  StateSpace space_;
  std::optional<SatisficingSearch> search_;
};

void take_turns(std::span<Method* const> methods, Incumbent& best) {
  constexpr double turn_s = 0.002;
  std::vector<double> charged_s(methods.size());
  // Beyond max_cost nothing can be proved, so the first plan stands.
  while (!best.is_final && (!best.exists() || best.can_bound_a_search())) {
    const auto next = std::ranges::min_element(charged_s) - charged_s.begin();
    const std::int64_t before = best.cost;
    const Stopwatch watch;
    while (methods[next]->step(best) && !best.is_final && watch.seconds() < turn_s) {
    }
    charged_s[next] += std::max(watch.seconds(), turn_s) / methods[next]->share(best);
    if (best.cost < before) {
      charged_s[next] *= 0.8;
    }
  }
}

}  // namespace

AnytimeEnd anytime_search(const TimedInputs& inputs, const std::function<void(const Plan&)>& offer,
                          SearchStatistics& statistics) {
  // The first plan is offered before the task is pruned, and the Incumbent then finds it anew.
  std::int64_t offered = INT64_MAX;
  const auto offer_once = [&](const Plan& plan) {
    if (const std::int64_t cost = inputs.common.task.cost_of(plan); cost < offered) {
      offered = cost;
      offer(plan);
    }
  };
  FirstPlan first(inputs.common, statistics);
  for (const Stopwatch watch; first.advance() && watch.seconds() < inputs.budget_s / 20;) {
  }
  if (first.plan) {
    offer_once(*first.plan);
  }
  const PrunedTask pruned = inputs.prune(0.05);
  Incumbent best(pruned, inputs, offer_once, statistics);
  const auto neighbourhoods = neighbourhood_searches();
  const auto weighted = restarting_weighted_astar();
  const auto greedy = greedy_restarts(inputs.seed, statistics.evaluated);
  const auto optimal = optimal_search();
  take_turns(std::array<Method*, 5>{&first, neighbourhoods.get(), weighted.get(), greedy.get(),
                                    optimal.get()},
             best);
  if (!best.is_final) {
    return AnytimeEnd::cost_beyond_limit;
  }
  return best.exists() ? AnytimeEnd::proved_optimal : AnytimeEnd::proved_unsolvable;
}

}  // namespace opbench::classical::planning
