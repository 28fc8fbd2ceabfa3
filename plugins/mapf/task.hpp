#pragma once

#include "distances.hpp"
#include "grid.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace opbench::mapf {

/// Every agent's vertex at one time.
using Positions = std::vector<Vertex>;

/// An instance as the planners see it. Every agent can reach its goal when alone.
struct Task {
  const Grid& grid;
  const Distances& distances;
  Positions starts = {};
  Positions goals = {};
  std::vector<std::uint32_t> start_distances = {};
  std::uint64_t seed = 0;
  std::function<bool()> should_stop = {};
};

struct Result {
  std::vector<Positions> steps = {};  ///< from the starts to the goals; empty if none was found
  bool proved_unsolvable = false;
  std::uint64_t expanded = 0;   ///< attempts at a successor
  std::uint64_t generated = 0;  ///< joint positions that were kept
};

}  // namespace opbench::mapf
