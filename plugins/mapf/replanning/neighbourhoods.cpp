#include "replanning/neighbourhoods.hpp"

#include <algorithm>

namespace opbench::mapf {
namespace {

constexpr double memory = 0.995;     // of an arm's past at each use
constexpr double exploration = 0.1;  // the share of choices that ignore the past

}  // namespace

Neighbourhoods::Neighbourhoods(const Task& task, const std::vector<Route>& routes,
                               const Traffic& traffic, Random& random)
    : task_(task), routes_(routes), traffic_(traffic), random_(random) {
  for (const Kind kind : {Kind::blockers, Kind::place, Kind::anyone}) {
    for (const std::size_t size : {2, 4, 8, 16}) {
      arms_.push_back({kind, size});
    }
  }
  arms_.push_back({Kind::anyone, 1});
}

const std::vector<AgentId>& Neighbourhoods::choose() {
  arm_ = &pick_arm();
  chosen_ = {delayed_agent()};
  switch (arm_->kind) {
    case Kind::blockers:
      add_blockers();
      break;
    case Kind::place:
      add_visitors();
      break;
    case Kind::anyone:
      for (std::size_t i = 1; i < arm_->size; ++i) {
        add(random_.below(task_.agents()));
      }
      break;
  }
  if (arm_->kind != Kind::blockers || random_.below(2) == 0) {
    random_.shuffle(chosen_);
  }
  return chosen_;
}

void Neighbourhoods::reward(Cost gain, std::uint64_t work) {
  arm_->gain = memory * arm_->gain + static_cast<double>(gain) + 1e-3;
  arm_->work = memory * arm_->work + static_cast<double>(work + 1);
}

Neighbourhoods::Arm& Neighbourhoods::pick_arm() {
  if (random_.fraction() < exploration) {
    return arms_[random_.below(arms_.size())];
  }
  const auto weight = [](const Arm& arm) { return (arm.gain / arm.work) * (arm.gain / arm.work); };
  double total = 0;
  Arm* picked = &arms_.front();
  for (Arm& arm : arms_) {
    total += weight(arm);
    picked = random_.fraction() * total < weight(arm) ? &arm : picked;
  }
  return *picked;
}

AgentId Neighbourhoods::delayed_agent() {
  while (true) {
    const AgentId agent = random_.below(task_.agents());
    if (cost_of(routes_[agent]) > task_.start_distances[agent]) {
      return agent;
    }
  }
}

void Neighbourhoods::add(AgentId agent) {
  if (!is_full() && std::ranges::count(chosen_, agent) == 0) {
    chosen_.push_back(agent);
  }
}

void Neighbourhoods::add_blockers() {
  add_blockers_of(chosen_.front());
  for (std::size_t walk = 0; walk < arm_->size && !is_full(); ++walk) {
    add_blockers_of(chosen_[random_.below(chosen_.size())]);
  }
}

// Leaves the agent's route at some time for a shortest way, and notes who would be run into.
void Neighbourhoods::add_blockers_of(AgentId agent) {
  const Route& route = routes_[agent];
  Route shortcut(route.begin(),
                 route.begin() + 1 + (random_.below(2) == 0 ? 0 : random_.below(route.size())));
  while (shortcut.back() != route.back()) {
    const Vertex from = shortcut.back();
    std::array<Vertex, 4> nearer{};
    std::size_t count = 0;
    for (const Vertex to : task_.grid.neighbours(from)) {
      nearer[count] = to;
      count += task_.distances.approaches(agent, from, to) ? 1 : 0;
    }
    shortcut.push_back(nearer[random_.below(count)]);
  }
  std::vector<Conflict> conflicts;
  traffic_.find_conflicts(agent, shortcut, conflicts);
  random_.shuffle(conflicts);
  // Those who cross its goal late delay it whichever way it takes.
  std::ranges::stable_partition(
      conflicts, [&](const Conflict& conflict) { return conflict.vertex == route.back(); });
  for (const Conflict& conflict : conflicts) {
    add(conflict.second);
  }
}

// Those who come near a point of the first agent's route at about the same time.
void Neighbourhoods::add_visitors() {
  const Route& route = routes_[chosen_.front()];
  const Time time = random_.below(route.size());
  Vertex vertex = route[time];
  for (Time step = 0; step < 8 * arm_->size && !is_full(); ++step) {
    const Time window = 2 + step / 4;
    for (const Stay& stay : traffic_.at(vertex)) {
      if (stay.begin <= time + window && stay.end + window > time) {
        add(stay.agent);
      }
    }
    if (const auto ways = task_.grid.neighbours(vertex); !ways.empty()) {
      vertex = ways[random_.below(ways.size())];
    }
  }
}

}  // namespace opbench::mapf
