// Multi-valued decision diagrams (Sharon, Stern, Goldenberg and Felner, "The increasing cost tree
// search for optimal multi-agent pathfinding", AIJ 2013).
#pragma once

#include "spacetime/constraints.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace opbench::mapf {

/// All of an agent's cheapest routes under its constraints, as one level of nodes for each time.
/// A dearer route that touches a node before the last level has kept to the diagram up to there.
class Mdd {
 public:
  struct Node {
    Vertex vertex = Grid::nowhere;
    std::uint16_t parent_count = 0;
    std::array<std::uint16_t, 5> parent_places = {};  ///< in the level before

    [[nodiscard]] std::span<const std::uint16_t> parents() const {
      return {parent_places.data(), parent_count};
    }
  };

  /// `places` is scratch: a zero for each vertex, before and after.
  Mdd(const Task& task, AgentId agent, const Constraints& constraints, Time cost,
      std::vector<std::uint32_t>& places);

  /// An agent with much time to spare has too many routes to list. Its diagram has no levels.
  [[nodiscard]] bool is_known() const { return !nodes_.empty(); }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Time cost() const { return cost_; }

  /// After the last level the agent rests on its goal.
  [[nodiscard]] std::span<const Node> level(Time time) const {
    time = std::min(time, cost_ + 1);
    return {&nodes_[level_starts_[time]], level_starts_[time + 1] - level_starts_[time]};
  }

  /// Do all the routes have one vertex at that time?
  [[nodiscard]] bool is_narrow(Time time) const { return is_known() && level(time).size() == 1; }

 private:
  bool grow(const Task& task, AgentId agent, const Constraints& constraints,
            std::vector<std::uint32_t>& places);
  void drop_dead_ends();

  Time cost_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> level_starts_;
};

}  // namespace opbench::mapf
