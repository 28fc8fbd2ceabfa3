#include "family/validator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace opbench::mapf {
namespace {

using AgentId = std::uint32_t;
constexpr AgentId nobody = ~AgentId{0};

Verdict fault(const char* kind, Value::Array agents, Cell cell, std::size_t time,
              std::string reason) {
  return Verdict::reject(std::move(reason), Value::Object{{"kind", kind},
                                                          {"agents", std::move(agents)},
                                                          {"cell", Value::Array{cell.x, cell.y}},
                                                          {"time", time}});
}

// Time advances for the agents whose paths go on. The others keep their cells in `occupant_`, so
// they block at no further cost.
class Replay {
 public:
  Replay(const Instance& instance, const std::vector<Path>& paths)
      : instance_(instance), paths_(paths), occupant_(instance.map.free.size(), nobody) {}

  std::optional<Verdict> first_fault() {
    for (AgentId agent = 0; agent < paths_.size(); ++agent) {
      const Cell first = paths_[agent].front();
      const Cell start = instance_.agents[agent].start;
      if (first != start) {
        return fault("start", {agent}, first, 0,
                     fmt::format("agent {} is at {} at time 0, but its start is {}", agent,
                                 to_string(first), to_string(start)));
      }
      occupant(start) = agent;
      active_.push_back(agent);
    }
    for (std::size_t time = 1; !active_.empty(); ++time) {
      if (auto found = collect_moves(time)) {
        return found;
      }
      if (auto found = make_moves(time)) {
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  struct Move {
    AgentId agent;
    Cell from;
    Cell to;
  };

  AgentId& occupant(Cell cell) { return occupant_[instance_.map.index(cell)]; }

  // Checks each agent by itself, and retires those whose paths have ended.
  std::optional<Verdict> collect_moves(std::size_t time) {
    moves_.clear();
    std::size_t kept = 0;
    for (const AgentId agent : active_) {
      const Path& path = paths_[agent];
      if (time == path.size()) {
        if (const Cell goal = instance_.agents[agent].goal; path.back() != goal) {
          return fault("goal", {agent}, path.back(), time - 1,
                       fmt::format("agent {} ends at {} at time {}, but its goal is {}", agent,
                                   to_string(path.back()), time - 1, to_string(goal)));
        }
        continue;
      }
      active_[kept++] = agent;
      const Move move{agent, path[time - 1], path[time]};
      if (move.from == move.to) {
        continue;
      }
      if (!instance_.map.is_free(move.to)) {
        const bool inside = instance_.map.contains(move.to);
        return fault(
            inside ? "wall" : "bounds", {agent}, move.to, time,
            fmt::format("agent {} is {} at {} at time {}", agent,
                        inside ? "in a wall" : "outside the map", to_string(move.to), time));
      }
      if (std::abs(move.to.x - move.from.x) + std::abs(move.to.y - move.from.y) > 1) {
        return fault("jump", {agent}, move.to, time,
                     fmt::format("agent {} jumps from {} to {} at time {}", agent,
                                 to_string(move.from), to_string(move.to), time));
      }
      moves_.push_back(move);
    }
    active_.resize(kept);
    return std::nullopt;
  }

  std::optional<Verdict> make_moves(std::size_t time) {
    for (const Move& move : moves_) {
      // Whoever stands in the target and has not left it already is checked for a swap.
      const AgentId other = occupant(move.to);
      if (other != nobody && time < paths_[other].size() && paths_[other][time] == move.from) {
        return fault(
            "swap", {move.agent, other}, move.to, time,
            fmt::format("swap conflict: agents {} and {} exchange {} and {} at time {}", move.agent,
                        other, to_string(move.from), to_string(move.to), time));
      }
      occupant(move.from) = nobody;
    }
    for (const Move& move : moves_) {
      const AgentId other = std::exchange(occupant(move.to), move.agent);
      if (other != nobody) {
        const auto [first, second] = std::minmax(move.agent, other);
        return fault("vertex", {first, second}, move.to, time,
                     fmt::format("vertex conflict: agents {} and {} are both at {} at time {}{}",
                                 first, second, to_string(move.to), time,
                                 time < paths_[other].size()
                                     ? ""
                                     : fmt::format(", where agent {} has finished", other)));
      }
    }
    return std::nullopt;
  }

  const Instance& instance_;
  const std::vector<Path>& paths_;
  std::vector<AgentId> occupant_;
  std::vector<AgentId> active_;
  std::vector<Move> moves_;
};

std::size_t last_arrival(const Path& path) {
  std::size_t time = path.size() - 1;
  while (time > 0 && path[time - 1] == path.back()) {
    --time;
  }
  return time;
}

}  // namespace

Verdict check_paths(const Instance& instance, const std::vector<Path>& paths) {
  if (paths.size() != instance.agents.size()) {
    return Verdict::reject(fmt::format("the solution has {} agents, and the problem has {}",
                                       paths.size(), instance.agents.size()),
                           Value::Object{{"kind", "agents"}});
  }
  if (auto found = Replay(instance, paths).first_fault()) {
    return std::move(*found);
  }
  std::size_t sum_of_costs = 0;
  std::size_t makespan = 0;
  for (const Path& path : paths) {
    const std::size_t cost = last_arrival(path);
    sum_of_costs += cost;
    makespan = std::max(makespan, cost);
  }
  return Verdict::accept(
      static_cast<double>(sum_of_costs),
      Value::Object{
          {"agents", paths.size()}, {"sum_of_costs", sum_of_costs}, {"makespan", makespan}});
}

}  // namespace opbench::mapf
