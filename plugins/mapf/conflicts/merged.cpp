#include "conflicts/merged.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <queue>
#include <unordered_map>

namespace opbench::mapf {
namespace {

constexpr std::uint64_t max_joint_positions = 3'000'000;

// Costs are delays: a step towards the goal is free, a wait costs 1 and a step away 2. An agent on
// its goal may retire, after which it waits for nothing and never moves again.
class JointSearch {
 public:
  explicit JointSearch(const Task& task)
      : task_(task), numbers_(task.grid.vertex_count()), from_(task.agents()), to_(task.agents()) {}

  void run(Result& result) {
    std::ranges::transform(task_.starts, to_.begin(), [](Vertex start) { return Place{start}; });
    reach(0);
    while (!open_.empty()) {
      task_.check_stop();
      const auto [delay, key] = open_.top();
      open_.pop();
      if (delay != visits_.at(key).delay) {
        continue;
      }
      result.lower_bound = std::max(result.lower_bound, task_.sum_of_distances() + delay);
      expanding_ = key;
      from_ = decode(key);
      if (std::ranges::equal(from_, task_.goals, {}, &Place::vertex)) {
        result.routes = routes_to(key);
        return;
      }
      ++result.expanded;
      extend(0, delay);
    }
    result.proved_unsolvable = true;
  }

 private:
  struct Place {
    Vertex vertex = Grid::nowhere;
    bool retired = false;
  };

  // Digits of equal width, one for each agent. No key is 0.
  using Key = std::uint64_t;

  struct Visit {
    Time delay;
    Key parent;
  };

  [[nodiscard]] std::size_t digit_bits() const {
    return std::min<std::size_t>(64 / to_.size(), 32);
  }

  // Vertices are numbered from 1 as they are met, as their own numbers may be too wide.
  Key encode() {
    Key key = 0;
    for (const Place& place : to_) {
      if (numbers_[place.vertex] == 0) {
        vertices_.push_back(place.vertex);
        numbers_[place.vertex] = static_cast<std::uint32_t>(vertices_.size());
      }
      key = key << digit_bits() | Key{numbers_[place.vertex]} << 1 | (place.retired ? 1 : 0);
    }
    return key;
  }

  [[nodiscard]] std::vector<Place> decode(Key key) const {
    std::vector<Place> places(to_.size());
    for (auto place = places.rbegin(); place != places.rend(); ++place, key >>= digit_bits()) {
      const Key digit = key & ((Key{1} << digit_bits()) - 1);
      *place = {vertices_[digit / 2 - 1], digit % 2 != 0};
    }
    return places;
  }

  void reach(Time delay) {
    const auto [entry, is_new] = visits_.try_emplace(encode());
    if (is_new || delay < entry->second.delay) {
      entry->second = {delay, expanding_};
      open_.emplace(delay, entry->first);
    }
  }

  // Tries every move of this agent and of those after it.
  void extend(AgentId agent, Time delay) {
    if (agent == to_.size()) {
      reach(delay);
      return;
    }
    const auto [here, retired] = from_[agent];
    if (here == task_.goals[agent]) {
      attempt(agent, {here, true}, delay);
    }
    if (!retired) {
      attempt(agent, {here}, delay + 1);
      for (const Vertex next : task_.grid.neighbours(here)) {
        attempt(agent, {next}, delay + (task_.distances.approaches(agent, here, next) ? 0 : 2));
      }
    }
  }

  void attempt(AgentId agent, Place place, Time delay) {
    for (AgentId other = 0; other < agent; ++other) {
      if (to_[other].vertex == place.vertex ||
          (to_[other].vertex == from_[agent].vertex && from_[other].vertex == place.vertex)) {
        return;
      }
    }
    to_[agent] = place;
    extend(agent + 1, delay);
  }

  [[nodiscard]] std::vector<Route> routes_to(Key key) const {
    std::vector<Positions> steps;
    for (; key != 0; key = visits_.at(key).parent) {
      std::ranges::transform(decode(key), steps.emplace_back(to_.size()).begin(), &Place::vertex);
    }
    std::ranges::reverse(steps);
    return routes_of(steps);
  }

  const Task& task_;
  std::vector<std::uint32_t> numbers_;
  std::vector<Vertex> vertices_;
  std::unordered_map<Key, Visit> visits_;
  std::priority_queue<std::pair<Time, Key>, std::vector<std::pair<Time, Key>>, std::greater<>>
      open_;
  Key expanding_ = 0;
  std::vector<Place> from_;
  std::vector<Place> to_;
};

}  // namespace

// The limit admits at most 9 agents, on so few cells that a joint position fits in a key.
std::uint64_t expansions_before_merging(const Task& task) {
  std::uint64_t cells = 0;
  for (const Grid::Tile& tile : task.grid.tiles()) {
    cells += static_cast<std::uint64_t>(std::popcount(tile.free));
  }
  std::uint64_t positions = 1;
  for (AgentId agent = 0; agent < task.agents(); ++agent) {
    positions *= cells - agent;
    if (positions > max_joint_positions) {
      return std::numeric_limits<std::uint64_t>::max();
    }
  }
  return 64 + positions / 100;
}

void solve_merged(const Task& task, Result& result) { JointSearch(task).run(result); }

}  // namespace opbench::mapf
