// Prioritized planning (Erdmann and Lozano-Pérez, "On Multiple Moving Objects", Algorithmica 1987).
#pragma once

#include "spacetime/search.hpp"

#include <limits>

namespace opbench::mapf {

/// Plans the agents in turn, each round the traffic, and adds their routes to it. It returns those
/// routes, and stops at the first agent that has none or that would take their sum past `budget`.
std::vector<Route> plan_in_turn(const Task& task, SpaceTimeSearch& search, Traffic& traffic,
                                std::span<const AgentId> order,
                                Cost budget = std::numeric_limits<Cost>::max());

/// Takes routes from plan_in_turn out of the traffic again.
void withdraw(Traffic& traffic, std::span<const AgentId> order, const std::vector<Route>& routes);

/// The orders to try. Short ways go first, which gives the cheapest solutions. Each later order is
/// shuffled, but puts those agents first that have failed most often.
class PriorityOrders {
 public:
  PriorityOrders(const Task& task, Random& random);

  const std::vector<AgentId>& next();
  void blame(AgentId agent) { ++failures_[agent]; }

 private:
  Random& random_;
  std::vector<AgentId> order_;
  std::vector<std::uint64_t> failures_;
  bool is_first_ = true;
};

/// Tries orders until one works. There may be none, even where there is a solution.
void solve_by_priorities(const Task& task, std::uint64_t max_restarts, Result& result);

}  // namespace opbench::mapf
