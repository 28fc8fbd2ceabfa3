#include "conflicts/splitter.hpp"

#include "conflicts/corridor.hpp"

#include <tuple>

namespace opbench::mapf {
namespace {

class Splitter {
 public:
  Splitter(Workspace& workspace, const ConstraintTree& tree, std::span<const Conflict> conflicts,
           Aim aim)
      : workspace_(workspace), tree_(tree), conflicts_(conflicts), aim_(aim) {}

  Split choose() {
    const Conflict* best = nullptr;
    Rank best_rank;
    for (const Conflict& conflict : conflicts_) {
      if (const Rank found = rank(conflict); best == nullptr || found > best_rank) {
        best = &conflict;
        best_rank = found;
      }
    }
    return split(*best);
  }

 private:
  // Branches that cost more, the pair's surcharge, the kind of reasoning, and earliness.
  using Rank = std::tuple<int, Time, int, Time>;

  Rank rank(const Conflict& conflict) {
    const bool is_target = parked_member(conflict).has_value();
    const int kind = is_target ? 2 : (corridor_of(conflict).size() > 2 ? 1 : 0);
    if (aim_ == Aim::find_solution) {
      return {0, 0, kind, forever - conflict.time};
    }
    const Subproblems::Pair& pair = pair_of(conflict);
    int dearer = static_cast<int>(is_cornered(conflict.first, conflict)) +
                 static_cast<int>(is_cornered(conflict.second, conflict));
    if (pair.interference.unavoidable == true) {
      dearer = 2;
    } else if (dearer == 0 && (is_target || split_by_mutexes(conflict))) {
      dearer = 1;
    }
    return {dearer, pair.surcharge.value_or(0), kind, forever - conflict.time};
  }

  Split split(const Conflict& conflict) {
    if (const auto parked = parked_member(conflict)) {
      return split_at_goal(conflict, *parked);
    }
    std::optional<Split> found;
    if (const Corridor corridor = corridor_of(conflict); is_worth_reasoning(conflict, corridor)) {
      found = split_corridor(workspace_, tree_, conflict, corridor);
    }
    if (!found && aim_ == Aim::raise_bound) {
      found = split_by_mutexes(conflict);
    }
    return found ? std::move(*found) : split_plainly(conflict);
  }

  [[nodiscard]] Corridor corridor_of(const Conflict& conflict) const {
    return find_corridor(workspace_.task.grid, tree_, conflict);
  }

  // A single edge acts as a corridor only if neither agent has a way round it.
  bool is_worth_reasoning(const Conflict& conflict, const Corridor& corridor) {
    return corridor.size() > 2 ||
           (!corridor.empty() && aim_ == Aim::raise_bound &&
            is_cornered(conflict.first, conflict) && is_cornered(conflict.second, conflict));
  }

  Subproblems::Pair& pair_of(const Conflict& conflict) {
    return workspace_.subproblems.pair(tree_.subproblem(conflict.first),
                                       tree_.subproblem(conflict.second));
  }

  // Do all of the member's cheapest routes run into the conflict?
  bool is_cornered(AgentId member, const Conflict& conflict) {
    const Mdd& mdd = workspace_.subproblems.mdd(tree_.subproblem(member));
    return mdd.is_narrow(conflict.time) &&
           (conflict.from == Grid::nowhere || mdd.is_narrow(conflict.time - 1));
  }

  // The member that has already finished on the conflict's vertex.
  [[nodiscard]] std::optional<AgentId> parked_member(const Conflict& conflict) const {
    for (const AgentId member : {conflict.first, conflict.second}) {
      if (conflict.from == Grid::nowhere && conflict.time >= cost_of(tree_.route(member))) {
        return member;
      }
    }
    return std::nullopt;
  }

  // Either it finishes later, or nobody else may be on its goal from then on.
  [[nodiscard]] Split split_at_goal(const Conflict& conflict, AgentId parked) const {
    Split split{{{{parked, Constraints::finish_after(conflict.time)}},
                 {{parked, Constraints::finish_by(conflict.time)}}}};
    for (const Conflict& other : conflicts_) {
      const AgentId visitor = other.first == parked ? other.second : other.first;
      if ((other.first == parked || other.second == parked) && other.vertex == conflict.vertex &&
          other.time >= conflict.time &&
          std::ranges::count(split[1], visitor, &Restriction::member) == 0) {
        split[1].push_back({visitor, Constraints({{conflict.vertex, conflict.time, forever}})});
      }
    }
    return split;
  }

  std::optional<Split> split_by_mutexes(const Conflict& conflict) {
    const std::array members{conflict.first, conflict.second};
    for (const std::size_t side : {0, 1}) {
      const auto& right = pair_of(conflict).interference.right_of_way[side];
      if (right && !right->yielded.allow(tree_.route(members[1 - side])) &&
          !right->lost.allow(tree_.route(members[side]))) {
        return Split{{{{members[1 - side], right->yielded}}, {{members[side], right->lost}}}};
      }
    }
    return std::nullopt;
  }

  static Split split_plainly(const Conflict& conflict) {
    const Ban first{conflict.vertex, conflict.time, conflict.time + 1, conflict.from};
    Ban second = first;
    if (conflict.from != Grid::nowhere) {
      std::swap(second.vertex, second.from);
    }
    return {{{{conflict.first, Constraints({first})}}, {{conflict.second, Constraints({second})}}}};
  }

  Workspace& workspace_;
  const ConstraintTree& tree_;
  std::span<const Conflict> conflicts_;
  Aim aim_;
};

}  // namespace

Split choose_split(Workspace& workspace, const ConstraintTree& tree,
                   std::span<const Conflict> conflicts, Aim aim) {
  return Splitter(workspace, tree, conflicts, aim).choose();
}

}  // namespace opbench::mapf
