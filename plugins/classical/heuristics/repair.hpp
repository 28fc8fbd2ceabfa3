#pragma once

#include "sweep.hpp"

#include <vector>

namespace opbench::classical::planning {

/// Gets a successor's costs by mending those of its parent. Where a step touches a small part of a
/// task that is up to ten times faster than a sweep, and elsewhere it is slower. So it counts the
/// work of both, and rests for longer and longer while it loses. Costs are the same either way.
class Repair {
 public:
  explicit Repair(Sweep& sweep);

  void set_parent(State state);

  /// Has the effect of Sweep::run().
  void run(State successor);

 private:
  void list_dependents();
  void mend(State successor);
  void forget_unsupported(State successor);
  void reconsider(Proposition proposition);
  Cost cost_of(std::uint32_t group);

  Sweep& sweep_;
  Lists<std::uint32_t> achievements_of_;  // by proposition

  std::vector<Word> parent_;
  std::vector<Cost> parent_costs_;
  std::vector<std::uint32_t> parent_best_;
  Lists<Proposition> dependents_;  // those whose best achievement needs the proposition
  std::vector<Proposition> forgotten_;

  std::int64_t sweep_work_ = 0;  // what a sweep took in the parent
  std::int64_t saved_ = 0;       // work, lately
  std::size_t rest_ = 0;         // parents to pass over
  std::size_t next_rest_ = 1;
};

}  // namespace opbench::classical::planning
