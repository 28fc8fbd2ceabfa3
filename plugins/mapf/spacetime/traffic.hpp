#pragma once

#include "model/task.hpp"

#include <span>
#include <vector>

namespace opbench::mapf {

/// An agent is on a vertex in [begin, end), and then on `next`.
struct Stay {
  Time begin;
  Time end;
  AgentId agent;
  Vertex next;
};

/// Two agents are on `vertex` at `time`. Or, with `from`, the first arrives there as the second
/// goes the other way.
struct Conflict {
  AgentId first;
  AgentId second;
  Time time;
  Vertex vertex;
  Vertex from;
};

/// Who is where and when, for a set of routes that may be in conflict.
class Traffic {
 public:
  explicit Traffic(const Grid& grid) : stays_(grid.vertex_count()) {}

  void add(AgentId agent, const Route& route);
  void remove(AgentId agent, const Route& route);

  /// In the order of their beginnings.
  [[nodiscard]] std::span<const Stay> at(Vertex vertex) const { return stays_[vertex]; }

  /// Appends the conflicts of a route that has not been added, with its agent as `first`.
  void find_conflicts(AgentId agent, const Route& route, std::vector<Conflict>& found) const;

 private:
  std::vector<std::vector<Stay>> stays_;
};

}  // namespace opbench::mapf
