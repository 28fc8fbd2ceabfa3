#include "replanning/lns.hpp"

#include "replanning/neighbourhoods.hpp"
#include "replanning/prioritized.hpp"

namespace opbench::mapf {
namespace {

// A solution that changes a few routes at a time.
class WorkingSolution {
 public:
  WorkingSolution(const Task& task, const std::vector<Route>& routes, Random& random)
      : task_(task),
        search_(task, random),
        traffic_(task.grid),
        routes_(routes),
        cost_(cost_of(routes)),
        changed_(routes.size()) {
    for (AgentId agent = 0; agent < task.agents(); ++agent) {
      task.check_stop();
      traffic_.add(agent, routes[agent]);
    }
  }

  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  [[nodiscard]] Cost cost() const { return cost_; }

  // Counted in steps of a search or of a route, not in seconds, so that a seed fixes the course.
  [[nodiscard]] std::uint64_t work() const { return search_.expansions() + steps_; }

  // Plans the agents again, and keeps their new routes unless they cost more. To accept an equal
  // cost keeps the search moving.
  bool repair(std::span<const AgentId> agents) {
    Cost old_cost = 0;
    for (const AgentId agent : agents) {
      old_cost += cost_of(routes_[agent]);
      traffic_.remove(agent, routes_[agent]);
    }
    steps_ += static_cast<std::uint64_t>(old_cost);
    std::vector<Route> fresh = plan_in_turn(task_, search_, traffic_, agents, old_cost);
    if (fresh.size() < agents.size()) {
      withdraw(traffic_, agents, fresh);
      for (const AgentId agent : agents) {
        traffic_.add(agent, routes_[agent]);
      }
      return false;
    }
    cost_ += cost_of(fresh) - old_cost;
    for (std::size_t i = 0; i < agents.size(); ++i) {
      routes_[agents[i]] = std::move(fresh[i]);
      changed_[agents[i]] = true;
    }
    return true;
  }

  // Brings an earlier copy of the routes up to date.
  void save(std::vector<Route>& copy) {
    for (AgentId agent = 0; agent < copy.size(); ++agent) {
      if (changed_[agent]) {
        copy[agent] = routes_[agent];
        changed_[agent] = false;
      }
    }
  }

 private:
  const Task& task_;
  SpaceTimeSearch search_;
  Traffic traffic_;
  std::vector<Route> routes_;
  Cost cost_;
  std::vector<bool> changed_;
  std::uint64_t steps_ = 0;
};

}  // namespace

void replan_everyone(const Task& task, std::vector<Route>& routes) {
  constexpr std::uint64_t max_restarts = 2;
  Result fresh;
  solve_by_priorities(task, max_restarts, fresh);
  if (!fresh.routes.empty() && cost_of(fresh.routes) < cost_of(routes)) {
    routes = std::move(fresh.routes);
  }
}

void improve_by_lns(const Task& task, std::uint64_t max_iterations, Result& result,
                    const std::function<void(Cost)>& after_iteration) {
  result.expanded = result.generated = 0;
  replan_everyone(task, result.routes);
  Random random(task.seed);
  WorkingSolution working(task, result.routes, random);
  Neighbourhoods neighbourhoods(task, working.routes(), working.traffic(), random);
  for (; working.cost() > result.lower_bound && result.expanded < max_iterations;
       ++result.expanded) {
    task.check_stop();
    const Cost cost = working.cost();
    const std::uint64_t work = working.work();
    result.generated += working.repair(neighbourhoods.choose()) ? 1 : 0;
    neighbourhoods.reward(cost - working.cost(), working.work() - work);
    // One solution for each cost, so that it does not matter when that is offered.
    if (working.cost() < cost) {
      working.save(result.routes);
    }
    after_iteration(working.cost());
  }
}

}  // namespace opbench::mapf
