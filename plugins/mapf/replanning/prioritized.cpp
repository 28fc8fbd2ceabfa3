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

PriorityOrders::PriorityOrders(const Task& task, Random& random)
    : random_(random), order_(task.agents()), failures_(task.agents()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](AgentId agent) { return task.start_distances[agent]; });
}

const std::vector<AgentId>& PriorityOrders::next() {
  if (!std::exchange(is_first_, false)) {
    random_.shuffle(order_);
    std::ranges::stable_sort(order_, std::greater(),
                             [&](AgentId agent) { return failures_[agent]; });
  }
  return order_;
}

void solve_by_priorities(const Task& task, std::uint64_t max_restarts, Result& result) {
  Random random(task.seed);
  SpaceTimeSearch search(task, random);
  Traffic traffic(task.grid);
  PriorityOrders orders(task, random);
  while (result.expanded <= max_restarts) {
    task.check_stop();
    ++result.expanded;
    const std::vector<AgentId>& order = orders.next();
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
    orders.blame(order[routes.size()]);
  }
}

}  // namespace opbench::mapf
