#include "replanning/prioritized.hpp"

#include <algorithm>
#include <numeric>

namespace opbench::mapf {

std::vector<Route> plan_in_turn(const Task& task, SpaceTimeSearch& search, Traffic& traffic,
                                std::span<const AgentId> order, Cost budget) {
  for (const AgentId agent : order) {
    budget -= task.start_distances[agent];
  }
  std::vector<Route> routes;
  for (const AgentId agent : order) {
    budget += task.start_distances[agent];
    auto route = search.find_route(
        {agent, {.traffic = &traffic}, static_cast<Time>(std::clamp<Cost>(budget, 0, forever))});
    if (!route) {
      break;
    }
    budget -= cost_of(*route);
    traffic.add(agent, routes.emplace_back(std::move(*route)));
  }
  return routes;
}

void withdraw(Traffic& traffic, std::span<const AgentId> order, const std::vector<Route>& routes) {
  for (std::size_t i = 0; i < routes.size(); ++i) {
    traffic.remove(order[i], routes[i]);
  }
}

// Short ways go first, which gives the cheapest solutions. Each restart shuffles the order, but
// puts those agents first that have failed most often.
void solve_by_priorities(const Task& task, std::uint64_t max_restarts, Result& result) {
  Random random(task.seed);
  SpaceTimeSearch search(task, random);
  Traffic traffic(task.grid);
  std::vector<AgentId> order(task.agents());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](AgentId agent) { return task.start_distances[agent]; });
  std::vector<std::uint64_t> failures(task.agents());
  while (result.expanded <= max_restarts) {
    task.check_stop();
    ++result.expanded;
    std::vector<Route> routes = plan_in_turn(task, search, traffic, order);
    result.generated += routes.size();
    if (routes.size() == order.size()) {
      result.routes.resize(order.size());
      for (std::size_t i = 0; i < order.size(); ++i) {
        result.routes[order[i]] = std::move(routes[i]);
      }
      return;
    }
    withdraw(traffic, order, routes);
    ++failures[order[routes.size()]];
    random.shuffle(order);
    std::ranges::stable_sort(order, std::greater(), [&](AgentId agent) { return failures[agent]; });
  }
}

}  // namespace opbench::mapf
