// The stages around a planner. Those for the request come first, and then those for the response.
#pragma once

#include "checker/checker.hpp"

#include <opbench/motion/trajectory.hpp>

#include <functional>

namespace opbench::motion {

/// A run's means, for its stages.
struct Means {
  Checker& checker;
  Random& random;
  std::function<bool()> should_stop;
};

/// What request stages may change.
struct Request {
  Waypoint start;
  Workspace workspace;
  std::string repairs = {};  ///< in words
};

/// A path in legs, each of which ends where the next begins. Their ends must stay.
struct Response {
  std::vector<Path> legs;
  std::optional<Trajectory> timed = {};

  [[nodiscard]] Path joined() const;
};

/// Ends a run with no solution.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void workspace_bounds(Request& request, double side, Means& means);
void check_start_bounds(Request& request, double unused, Means& means);
void repair_start_bounds(Request& request, double most, Means& means);
void check_start_collision(Request& request, double unused, Means& means);
void repair_start_collision(Request& request, double most, Means& means);

void shortcut(Response& response, double attempts, Means& means);
void interpolate(Response& response, double spacing, Means& means);
void time_parameterization(Response& response, double default_acceleration, Means& means);

}  // namespace opbench::motion
