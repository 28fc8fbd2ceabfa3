#pragma once

#include "conflicts/mutex.hpp"
#include "spacetime/search.hpp"

#include <unordered_map>
#include <unordered_set>

namespace opbench::mapf {

/// One agent under one set of constraints.
struct Subproblem {
  AgentId agent;
  Constraints constraints;
  Time cost = forever;  ///< of its cheapest route; `forever` if there is none
};

/// Branches of a constraint tree arrive at the same subproblems again and again. This keeps one of
/// each, so that its address names it, and remembers what has been worked out about them.
class Subproblems {
 public:
  /// What is known of two subproblems together.
  struct Pair {
    Interference interference;
    std::optional<Time> surcharge;  ///< at least this much more than their costs apart
  };

  Subproblems(const Task& task, SpaceTimeSearch& search);

  const Subproblem& unconstrained(AgentId agent);
  const Subproblem& narrowed(const Subproblem& base, const Constraints& more);

  const Mdd& mdd(const Subproblem& subproblem);
  Pair& pair(const Subproblem& first, const Subproblem& second);

  /// Bounds the memory of diagrams and pairs, and so invalidates references to them.
  void trim();

 private:
  using PairKey = std::pair<const Subproblem*, const Subproblem*>;

  struct Identity {
    std::size_t operator()(const Subproblem& key) const {
      return key.constraints.hash() + key.agent;
    }
    std::size_t operator()(const PairKey& key) const;
    bool operator()(const Subproblem& left, const Subproblem& right) const {
      return left.agent == right.agent && left.constraints == right.constraints;
    }
  };

  const Task& task_;
  SpaceTimeSearch& search_;
  std::vector<std::uint32_t> places_;
  std::unordered_set<Subproblem, Identity, Identity> known_;
  std::unordered_map<const Subproblem*, Mdd> mdds_;
  std::size_t mdd_nodes_ = 0;
  std::unordered_map<PairKey, Pair, Identity> pairs_;
};

}  // namespace opbench::mapf
