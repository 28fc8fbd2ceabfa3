#pragma once

#include "model/task.hpp"

#include <vector>

namespace opbench::mapf {

/// Two agents must together pay at least `weight`.
struct Dependency {
  AgentId first;
  AgentId second;
  Cost weight;

  auto operator<=>(const Dependency&) const = default;
};

/// The least that all must pay together: an edge-weighted vertex cover. For a part of the graph
/// that is too hard to cover exactly, it counts a lower bound.
Cost least_cover(std::vector<Dependency> edges, std::size_t agents);

}  // namespace opbench::mapf
