#pragma once

#include "grid.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace opbench::mapf {

using AgentId = std::uint32_t;

/// Tells for each agent which moves lead towards its goal, from one bit for each cell.
///
/// Neighbouring cells have different colours, so their distances to a goal differ by exactly one,
/// and the distances modulo 4 tell which is nearer. The low bit of that is the colour. Only the
/// high bit is stored.
class Distances {
 public:
  Distances(const Grid& grid, std::size_t agents);

  /// Fills in the next agent's table. Returns the distance from its start, if there is a way.
  std::optional<std::uint32_t> add(Vertex start, Vertex goal);

  /// Is `to` nearer to the agent's goal than its neighbour `from`?
  [[nodiscard]] bool approaches(AgentId agent, Vertex from, Vertex to) const {
    const std::uint64_t* table = &tables_[agent * unvisited_.size()];
    const std::uint64_t differs = (table[from / 64] >> (from % 64)) ^ (table[to / 64] >> (to % 64));
    return (differs & 1) != Grid::colour(from);
  }

 private:
  struct Front {
    std::uint32_t tile;
    std::uint64_t cells;
  };

  std::size_t advance(std::size_t fronts);

  const Grid& grid_;
  std::vector<std::uint64_t> tables_;

  // The state of a breadth-first search that moves a whole tile's front in a few operations.
  std::vector<std::uint64_t> unvisited_;
  std::vector<std::uint64_t> reached_;
  std::vector<std::uint32_t> reached_tiles_;
  std::vector<Front> fronts_;
};

}  // namespace opbench::mapf
