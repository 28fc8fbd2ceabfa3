// Who is where and when, as sets of cells. Routes without conflicts never set the same bit, so one
// exclusive or both adds a route and takes it away, and tables can be laid over each other.
#pragma once

#include "kernels/tiles.hpp"

namespace opbench::mapf::cuda {

/// One tile at one time.
struct Reserved {
  Cells occupied;
  Cells barred[sides];  ///< to arrive in these from that side would be a swap
};

/// A table has a Reserved for each time up to and with the horizon, and for each tile.
struct SpaceTime {
  Board board;
  Time horizon;

  [[nodiscard]] constexpr std::size_t slot(Time time, std::uint32_t tile) const {
    return std::size_t{time} * board.size + tile;
  }
  [[nodiscard]] constexpr std::size_t slots() const { return slot(horizon + 1, 0); }
};

struct RouteView {
  const Vertex* vertices;
  Time cost;
};

/// Every agent's route, end to end.
struct PackedRoutes {
  const Vertex* vertices;
  const std::size_t* offsets;

  OPBENCH_KERNEL_CODE RouteView operator[](AgentId agent) const {
    return {vertices + offsets[agent], static_cast<Time>(offsets[agent + 1] - offsets[agent] - 1)};
  }
};

/// Adds a route to the table, or takes it out. The agent stays on its goal up to the horizon.
template <class Block>
OPBENCH_KERNEL_CODE void toggle(const SpaceTime& space, Reserved* table, RouteView route,
                                Block& block) {
  for (Time time = block.rank(); time <= space.horizon; time += block.size()) {
    const Vertex to = route.vertices[time < route.cost ? time : route.cost];
    block.flip(table[space.slot(time, to / 64)].occupied, bit_of(to));
    if (time == 0 || time > route.cost) {
      continue;
    }
    const Vertex from = route.vertices[time - 1];
    for (std::uint32_t side = 0; side < sides; ++side) {
      if (space.board.beside(from, side) == to) {
        block.flip(table[space.slot(time, from / 64)].barred[side], bit_of(from));
      }
    }
  }
}

/// Each block adds one agent's route to a table.
struct Reserve {
  SpaceTime space;
  PackedRoutes routes;
  Reserved* table;
};

inline std::size_t shared_words(const Reserve& /*reserve*/) { return 0; }

template <class Block>
OPBENCH_KERNEL_CODE void execute(const Reserve& reserve, Block& block) {
  toggle(reserve.space, reserve.table, reserve.routes[block.index()], block);
}

}  // namespace opbench::mapf::cuda
