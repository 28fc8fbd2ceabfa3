#include "planners/lns.hpp"

#include "planners/replanner.hpp"
#include "replanning/neighbourhoods.hpp"

#include <map>

namespace opbench::mapf::cuda {
namespace {

// The most agents that a repair takes.
constexpr std::size_t max_neighbourhood = 16;

// A cheaper solution may have a longer last route, so there is some room above the makespan.
Time horizon_for(const std::vector<Route>& routes) {
  const auto longest = std::ranges::max_element(routes, {}, &Route::size);
  return cost_of(*longest) * 9 / 8 + 8;
}

struct Repair {
  std::vector<AgentId> agents;
  std::vector<Route> routes;
};

// The largest gains first, and equal ones in the order in which they were chosen.
using RepairsByGain = std::multimap<Cost, Repair, std::greater<>>;

class Rounds {
 public:
  Rounds(Device& device, std::size_t batch, const Task& task, const std::vector<Route>& routes)
      : task_(task),
        random_(task.seed),
        routes_(routes),
        traffic_(task.grid),
        neighbourhoods_(task, routes_, traffic_, random_),
        replanner_(device, task, {horizon_for(routes), batch, max_neighbourhood}) {
    for (AgentId agent = 0; agent < task.agents(); ++agent) {
      task.check_stop();
      traffic_.add(agent, routes_[agent]);
    }
  }

  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

  // Returns how many repairs it has kept.
  std::uint64_t run(std::size_t count) {
    std::uint64_t kept = 0;
    for (auto& [gain, candidate] : repair(count)) {
      kept += merge(candidate) ? 1 : 0;
    }
    return kept;
  }

 private:
  [[nodiscard]] Cost present_cost(const std::vector<AgentId>& agents) const {
    Cost cost = 0;
    for (const AgentId agent : agents) {
      cost += cost_of(routes_[agent]);
    }
    return cost;
  }

  Order choose() {
    Order order{neighbourhoods_.choose(), random_.bits(), 0};
    order.agents.resize(std::min(order.agents.size(), max_neighbourhood));
    for (const AgentId agent : order.agents) {
      order.max_delay += cost_of(routes_[agent]) - task_.start_distances[agent];
    }
    return order;
  }

  RepairsByGain repair(std::size_t count) {
    std::vector<Order> orders;
    std::vector<std::ptrdiff_t> arms;
    while (orders.size() < count) {
      orders.push_back(choose());
      arms.push_back(neighbourhoods_.last_arm());
    }
    replanner_.set_solution(routes_);
    RepairsByGain repairs;
    for (std::size_t first = 0; first < count; first += replanner_.capacity()) {
      const auto reports = replanner_.plan(
          std::span(orders).subspan(first, std::min(replanner_.capacity(), count - first)));
      for (std::size_t i = 0; i < reports.size(); ++i) {
        Cost gain = 0;
        if (reports[i].ending == Ending::planned) {
          std::vector<AgentId>& agents = orders[first + i].agents;
          std::vector<Route> fresh = replanner_.routes(i, agents.size());
          gain = present_cost(agents) - cost_of(fresh);
          repairs.emplace(gain, Repair{std::move(agents), std::move(fresh)});
        }
        neighbourhoods_.recall(arms[first + i]);
        neighbourhoods_.reward(gain, reports[i].steps);
      }
    }
    return repairs;
  }

  // Earlier merges may have moved its agents or others, so it is judged by the routes of now.
  bool merge(Repair& repair) {
    for (const AgentId agent : repair.agents) {
      traffic_.remove(agent, routes_[agent]);
    }
    while (drop_conflicting(repair)) {
    }
    const bool is_kept =
        !repair.agents.empty() && cost_of(repair.routes) <= present_cost(repair.agents);
    for (std::size_t i = 0; i < repair.agents.size(); ++i) {
      const AgentId agent = repair.agents[i];
      if (is_kept) {
        routes_[agent] = std::move(repair.routes[i]);
      }
      traffic_.add(agent, routes_[agent]);
    }
    return is_kept;
  }

  // An agent whose new route runs into the traffic leaves the repair, and goes back to its present
  // route. That may be in the way of others, so it returns whether any did.
  bool drop_conflicting(Repair& repair) {
    const std::size_t size = repair.agents.size();
    for (std::size_t i = size; i-- > 0;) {
      const AgentId agent = repair.agents[i];
      std::vector<Conflict> conflicts;
      traffic_.find_conflicts(agent, repair.routes[i], conflicts);
      if (!conflicts.empty()) {
        traffic_.add(agent, routes_[agent]);
        repair.agents.erase(repair.agents.begin() + static_cast<std::ptrdiff_t>(i));
        repair.routes.erase(repair.routes.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    return repair.agents.size() < size;
  }

  const Task& task_;
  Random random_;
  std::vector<Route> routes_;
  Traffic traffic_;
  Neighbourhoods neighbourhoods_;
  Replanner replanner_;
};

}  // namespace

void improve_by_lns(Device& device, std::size_t batch, const Task& task,
                    std::uint64_t max_iterations, Result& result,
                    const std::function<void(Cost)>& after_round) {
  result.expanded = result.generated = 0;
  Rounds rounds(device, batch, task, result.routes);
  for (Cost cost = cost_of(result.routes);
       cost > result.lower_bound && result.expanded < max_iterations;) {
    const std::uint64_t count = std::min<std::uint64_t>(batch, max_iterations - result.expanded);
    result.generated += rounds.run(count);
    result.expanded += count;
    // One solution for each cost, so that it does not matter when that is offered.
    if (const Cost now = cost_of(rounds.routes()); now < cost) {
      result.routes = rounds.routes();
      cost = now;
    }
    after_round(cost);
  }
}

}  // namespace opbench::mapf::cuda
