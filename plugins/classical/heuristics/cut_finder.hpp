#pragma once

#include "cost_queue.hpp"
#include "task/deadline.hpp"
#include "task/relaxed_task.hpp"

#include <span>
#include <vector>

namespace opbench::classical::planning {

/// The rounds of LM-cut. A cut is a set of rules of which every relaxed plan uses one.
///
/// A proposition's level is its h-max value under the costs that are left, and a rule's supporter
/// is its condition of the highest level.
class CutFinder {
 public:
  CutFinder(const GroundTask& task, const RelaxedTask& relaxed, Deadline& deadline);

  void restore_costs() { rules_ = fresh_rules_; }

  /// Takes a known cut's cost off its rules, before explore().
  void discount(std::span<const std::uint32_t> cut, Cost cost) {
    for (const std::uint32_t rule : cut) {
      rules_[rule].cost -= cost;
    }
  }

  /// Sets the levels. Returns false if the goal is out of reach.
  bool explore(State state);

  /// Finds a cut and takes its cost off its rules. Returns that cost, or 0 when none is left.
  Cost next_cut();
  [[nodiscard]] std::span<const std::uint32_t> cut() const { return cut_; }

 private:
  struct RuleState {
    Cost cost;
    std::uint32_t missing;
    Proposition supporter;  // only if no condition is missing
    Cost level;             // the supporter's, when the effects were last updated
  };

  // Where a proposition lies in the graph of supporters, as far as this round has found out.
  enum class Zone : std::uint8_t { unknown, goal, before_goal, behind_goal };

  void mark(Proposition proposition, Zone zone);
  void mark_goal_zone();
  bool is_before_goal(Proposition start);
  void update_effects(std::uint32_t rule);
  void update_supporter(std::uint32_t rule);
  void lower_levels();

  const RelaxedTask& relaxed_;
  Deadline& deadline_;
  TruePropositions true_propositions_;
  Lists<std::uint32_t> triggered_, achievers_;  // rules, by proposition
  std::vector<RuleState> fresh_rules_, rules_;
  std::vector<Cost> levels_;
  CostQueue queue_;
  std::vector<std::uint32_t> ready_;  // room for every rule
  std::vector<Zone> zones_;
  std::vector<Proposition> marked_;
  std::vector<std::uint32_t> cut_;
  std::vector<std::uint8_t> in_cut_;
};

}  // namespace opbench::classical::planning
