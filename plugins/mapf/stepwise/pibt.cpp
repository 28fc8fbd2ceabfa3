#include "stepwise/pibt.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace opbench::mapf {
namespace {

// Among moves that are equally good for the agent, these count against one, beside a random number
// below 256. Luck may outweigh an occupant: a strict rule would make agents repeat themselves.
constexpr std::uint64_t hindrance_penalty = 384;
constexpr std::uint64_t occupant_penalty = 160;

// A sorting network: the keys are random, so branches on them would be mispredicted.
void sort_five(std::array<std::uint64_t, 5>& keys) {
  const auto order = [&](std::size_t low, std::size_t high) {
    const std::uint64_t smaller = keys[low] < keys[high] ? keys[low] : keys[high];
    keys[high] ^= keys[low] ^ smaller;
    keys[low] = smaller;
  };
  order(0, 3), order(1, 4), order(0, 2), order(1, 3), order(0, 1);
  order(2, 4), order(1, 2), order(3, 4), order(2, 3);
}

}  // namespace

Pibt::Pibt(const Task& task, Random& random)
    : task_(task),
      random_(random),
      first_order_(task.starts.size()),
      occupants_(task.grid.vertex_count()) {
  std::iota(first_order_.begin(), first_order_.end(), 0);
  std::ranges::stable_sort(first_order_, std::greater(),
                           [&](AgentId agent) { return task.start_distances[agent]; });
}

Order Pibt::next_order(const Order& order, const Positions& reached) const {
  const auto is_home = [&](AgentId agent) { return reached[agent] == task_.goals[agent]; };
  Order next(order.size());
  std::ranges::copy_if(first_order_, std::ranges::remove_copy_if(order, next.begin(), is_home).out,
                       is_home);
  return next;
}

bool Pibt::step(const Positions& from, const Order& order, std::span<const FixedMove> fixed,
                Positions& to) {
  to.assign(from.size(), Grid::nowhere);
  from_ = from;
  to_ = to;
  for (AgentId agent = 0; agent < from.size(); ++agent) {
    occupants_[from[agent]].now = agent;
  }
  const auto obey = [&](const FixedMove& fixed_move) {
    const bool possible = can_enter(fixed_move.agent, fixed_move.to);
    if (possible) {
      reserve(fixed_move.agent, fixed_move.to);
    }
    return possible;
  };
  const bool moved =
      std::ranges::all_of(fixed, obey) && std::ranges::all_of(order, [&](AgentId agent) {
        return to[agent] != Grid::nowhere || move(agent);
      });
  for (AgentId agent = 0; agent < from.size(); ++agent) {
    occupants_[from[agent]] = {};
    occupants_[to[agent]] = {};
  }
  return moved;
}

bool Pibt::can_enter(AgentId agent, Vertex vertex) const {
  const auto [now, next] = occupants_[vertex];
  return next == nobody && (now == nobody || to_[now] != from_[agent]);
}

void Pibt::reserve(AgentId agent, Vertex vertex) {
  occupants_[vertex].next = agent;
  to_[agent] = vertex;
}

// Takes the best free vertex, pushing away whoever stands there. An agent that finds none stays,
// and so takes its own vertex back from the one that pushed it.
bool Pibt::move(AgentId agent) {
  const Vertex here = from_[agent];
  if (here == task_.goals[agent] && occupants_[here].next == nobody) {
    reserve(agent, here);
    return true;
  }
  Choices ranked = rank_moves(agent, false);
  const AgentId partner = swap_partner(agent, ranked.best_first.front());
  if (partner != nobody) {
    ranked = rank_moves(agent, true);  // back away, and pull the partner along
  }
  const std::span choices(ranked.best_first.data(), ranked.count);
  for (const Vertex vertex : choices) {
    if (!can_enter(agent, vertex)) {
      continue;
    }
    reserve(agent, vertex);
    const AgentId other = occupants_[vertex].now;
    if (other != nobody && to_[other] == Grid::nowhere && !move(other)) {
      continue;
    }
    if (partner != nobody && vertex == choices.front() && to_[partner] == Grid::nowhere &&
        occupants_[here].next == nobody) {
      reserve(partner, here);
    }
    return true;
  }
  reserve(agent, here);
  return false;
}

// By distance to the goal; then by how many neighbours would find the agent still in their way, by
// whether it would have to push, and by luck.
Pibt::Choices Pibt::rank_moves(AgentId agent, bool backing_away) {
  const Vertex here = from_[agent];
  const std::span<const Vertex> neighbours = task_.grid.neighbours(here);
  const Distances& distances = task_.distances;
  std::array<std::uint64_t, 4> penalties{};
  for (const Vertex beside : neighbours) {
    if (const AgentId other = occupants_[beside].now; other != nobody) {
      const std::uint64_t hindrance = backing_away ? 0 : hindrance_penalty;
      for (std::size_t i = 0; i < neighbours.size(); ++i) {
        const auto hinders =
            static_cast<std::uint64_t>(distances.approaches(other, here, neighbours[i]));
        penalties[i] += neighbours[i] == beside ? occupant_penalty : hinders * hindrance;
      }
    }
  }
  const auto key = [](std::uint64_t distance, std::uint64_t penalty, Vertex vertex) {
    return distance << 56 | penalty << 32 | vertex;
  };
  constexpr std::uint64_t unused = ~std::uint64_t{0};
  std::array keys{unused, unused, unused, unused, key(1, 0, here)};
  const std::uint64_t luck = random_.bits();
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    const bool wanted = distances.approaches(agent, here, neighbours[i]) != backing_away;
    keys[i] = key(wanted ? 0 : 2, penalties[i] + (luck >> (8 * i) & 0xFF), neighbours[i]);
  }
  sort_five(keys);
  Choices choices{{}, neighbours.size() + 1};
  std::ranges::transform(keys, choices.best_first.begin(),
                         [](std::uint64_t sorted) { return static_cast<Vertex>(sorted); });
  return choices;
}

// The agent with which this one has to change places at a junction behind it, or nobody.
AgentId Pibt::swap_partner(AgentId agent, Vertex wanted) const {
  const Vertex here = from_[agent];
  if (wanted == here) {
    return nobody;
  }
  const AgentId blocker = occupants_[wanted].now;
  if (blocker != nobody && to_[blocker] == Grid::nowhere &&
      must_swap(agent, blocker, here, wanted)) {
    return has_room_to_swap(wanted, here) ? blocker : nobody;
  }
  // By going first, the agent may itself come to block one that follows it.
  for (const Vertex beside : task_.grid.neighbours(here)) {
    const AgentId follower = occupants_[beside].now;
    if (follower != nobody && beside != wanted && must_swap(follower, agent, here, wanted)) {
      return has_room_to_swap(wanted, here) ? follower : nobody;
    }
  }
  return nobody;
}

// Plays out a push along a corridor. A swap is needed if the corridor offers no way aside before
// the pusher arrives or the corridor ends, and the pushed agent then wants to go back.
bool Pibt::must_swap(AgentId pusher, AgentId pushed, Vertex behind, Vertex ahead) const {
  const Distances& distances = task_.distances;
  while (distances.approaches(pusher, behind, ahead)) {
    const Exits onward = exits(behind, ahead);
    if (onward.count >= 2) {
      return false;
    }
    if (onward.count == 0) {
      return distances.approaches(pushed, ahead, behind);
    }
    behind = std::exchange(ahead, onward.last);
  }
  return behind == task_.goals[pusher] && distances.approaches(pushed, ahead, behind);
}

// Does the corridor lead to a junction?
bool Pibt::has_room_to_swap(Vertex behind, Vertex ahead) const {
  for (const Vertex origin = behind; ahead != origin;) {
    const Exits onward = exits(behind, ahead);
    if (onward.count != 1) {
      return onward.count != 0;
    }
    behind = std::exchange(ahead, onward.last);
  }
  return false;
}

// A dead end in which an agent is at home is no way on.
Pibt::Exits Pibt::exits(Vertex behind, Vertex ahead) const {
  Exits found;
  for (const Vertex next : task_.grid.neighbours(ahead)) {
    const AgentId other = occupants_[next].now;
    if (next != behind &&
        (other == nobody || task_.goals[other] != next || task_.grid.neighbours(next).size() > 1)) {
      found = {found.count + 1, next};
    }
  }
  return found;
}

void solve_by_pibt(const Task& task, std::uint64_t max_steps, Result& result) {
  Random random(task.seed);
  Pibt pibt(task, random);
  Order order = pibt.first_order();
  std::vector<Positions> steps{task.starts};
  while (steps.back() != task.goals) {
    if (steps.size() > max_steps) {
      return;
    }
    task.check_stop();
    Positions next;
    pibt.step(steps.back(), order, {}, next);
    order = pibt.next_order(order, next);
    steps.push_back(std::move(next));
    result.generated = ++result.expanded;
  }
  result.routes = routes_of(steps);
}

}  // namespace opbench::mapf
