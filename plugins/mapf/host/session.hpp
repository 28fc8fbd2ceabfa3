#pragma once

#include "model/task.hpp"

#include <opbench/planner.hpp>

#include <limits>

namespace opbench::mapf {

/// Carries one run from its request to its answer, for any planner and any distance backend.
class Session {
 public:
  /// Reads the problem.
  explicit Session(plugin::Run& run);

  /// Fills in the distances, calls `plan` if every agent has a way, and reports its result.
  void solve(const DistanceBackend& backend, const std::function<void(const Task&, Result&)>& plan);

  /// For an anytime planner to call whenever the result holds a solution of this cost. It offers
  /// some of them, and stops the planner early enough for the last one to count.
  void improved(Cost cost);

 private:
  void offer(Cost cost);

  plugin::Run& run_;
  Task task_;
  Result result_;
  Cost offered_cost_ = std::numeric_limits<Cost>::max();
  double next_offer_s_ = 0;
  double stop_s_ = std::numeric_limits<double>::infinity();
};

}  // namespace opbench::mapf
