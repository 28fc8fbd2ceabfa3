#pragma once

#include "spacetime/constraints.hpp"
#include "spacetime/traffic.hpp"

#include <vector>

namespace opbench::mapf {

/// What stands in one agent's way.
struct Obstacles {
  const Constraints* constraints = nullptr;
  const Traffic* traffic = nullptr;
  bool may_collide = false;  ///< conflicts with the traffic are counted, not forbidden
};

/// Cuts each vertex's time into the intervals that an agent may spend there. It does so when a
/// search first asks, as most searches see little of the map.
class Timeline {
 public:
  /// [begin, end)
  struct Interval {
    Time begin;
    Time end;
    Vertex swap_from;         ///< to arrive from here at `begin` is a swap conflict
    std::uint32_t conflicts;  ///< of being here
    std::uint32_t label;      ///< for the search's use; 0 at first
  };

  /// Of intervals, in the order of time.
  struct Range {
    std::uint32_t first;
    std::uint32_t last;  ///< one past
  };

  explicit Timeline(const Grid& grid) : slots_(grid.vertex_count()) {}

  /// No interval of `goal` will straddle the earliest finish. The constraints may not be null.
  void reset(const Obstacles& obstacles, Vertex goal);

  /// Invalidates references to intervals.
  Range of(Vertex vertex) {
    Range& range = slots_[vertex];
    if (range.last == 0) {
      range = build(vertex);
    }
    return range;
  }

  Interval& operator[](std::uint32_t index) { return intervals_[index]; }

 private:
  Range build(Vertex vertex);
  void add_gaps(std::span<const Stay> stays);
  void cut(std::size_t first, Time begin, Time end);

  Obstacles obstacles_;
  Vertex goal_ = Grid::nowhere;
  std::vector<Range> slots_;
  std::vector<Vertex> built_;
  std::vector<Interval> intervals_;
};

}  // namespace opbench::mapf
