// Mutex propagation (Zhang, Li, Surynek, Koenig and Kumar, "Multi-Agent Path Finding with Mutex
// Propagation", ICAPS 2020). It does the work of rectangle reasoning, for areas of any shape.
#pragma once

#include "conflicts/mdd.hpp"

#include <optional>

namespace opbench::mapf {

/// What it takes for one agent to keep to its cheapest routes beside another. Every solution obeys
/// one of the two sets of constraints.
struct RightOfWay {
  Constraints lost;     ///< on that agent: it leaves those routes, and so costs more
  Constraints yielded;  ///< on the other: it avoids the nodes that it cannot reach beside any
};

struct Interference {
  /// Does every pair of their cheapest routes conflict? Empty if that is too much work to tell.
  std::optional<bool> unavoidable;

  /// For each of the two agents; empty if it keeps the other from no node.
  std::array<std::optional<RightOfWay>, 2> right_of_way;
};

/// `places` is scratch: a zero for each vertex, before and after.
Interference find_interference(const Mdd& first, const Mdd& second,
                               std::vector<std::uint32_t>& places);

}  // namespace opbench::mapf
