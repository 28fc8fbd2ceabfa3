// Safe-interval search (Phillips and Likhachev, "SIPP: Safe Interval Path Planning for Dynamic
// Environments", ICRA 2011), with soft obstacles in the manner of Li, Chen, Harabor, Stuckey and
// Koenig, "MAPF-LNS2: Fast Repairing for Multi-Agent Path Finding via Large Neighborhood Search",
// AAAI 2022.
#pragma once

#include "model/random.hpp"
#include "spacetime/timeline.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace opbench::mapf {

/// The one search for a single agent's way through space and time. It keeps its memory between
/// queries, and throws Stopped when the budget is spent.
class SpaceTimeSearch {
 public:
  struct Query {
    AgentId agent = 0;
    Obstacles obstacles = {};
    Time max_cost = forever;
  };

  SpaceTimeSearch(const Task& task, Random& random)
      : task_(task), random_(random), timeline_(task.grid) {}

  /// A route within `max_cost` if there is one: the cheapest of those with the fewest conflicts.
  std::optional<Route> find_route(const Query& query);

  /// The first time at which the agent can be on `vertex` on a route within `max_cost`, or a
  /// time before that; `forever` only if it cannot. The query may not allow collisions.
  Time earliest_visit(const Query& query, Vertex vertex);

  /// Of all queries so far: a measure of work that is the same on every machine.
  [[nodiscard]] std::uint64_t expansions() const { return expansions_; }

 private:
  /// One way to reach an interval. It keeps those that no other beats in both time and conflicts.
  struct Label {
    Vertex vertex;
    std::uint32_t interval;
    Time time;
    Time distance;
    std::uint32_t conflicts;
    std::uint32_t parent;
    std::uint32_t sibling = 0;  ///< the next label of the interval
    bool beaten = false;
    bool finishes = false;  ///< the agent stays here for ever
  };

  /// (conflicts, estimated cost), then (distance, label).
  using Key = std::pair<std::uint64_t, std::uint64_t>;

  std::uint32_t run(const Query& query, Vertex visit);
  [[nodiscard]] Time first_lasting_arrival();
  std::uint32_t pop();
  void expand(std::uint32_t index);
  void move(const Label& from, std::uint32_t index, Vertex to, Time distance);
  void arrive(const Label& label);
  void add(Label label);
  void push(const Label& label);
  [[nodiscard]] Route route_to(std::uint32_t index) const;

  const Task& task_;
  Random& random_;
  const Constraints no_constraints_;
  std::uint64_t expansions_ = 0;

  Query query_;
  Timeline timeline_;
  Time earliest_finish_ = 0;
  std::vector<Label> labels_;  // 0 stands for none

  // Most successors rank as their parent does. They skip the heap, and go depth first.
  std::uint64_t rank_ = 0;
  std::vector<std::uint32_t> stack_;
  std::vector<Key> heap_;
};

}  // namespace opbench::mapf
