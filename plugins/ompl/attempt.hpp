#pragma once

#include "search/search.hpp"

#include <opbench/planner.hpp>

namespace opbench::motion {

/// The planner and those of its options that are OMPL's.
PlannerChoice choice_of(const plugin::Call& call);

/// Reads the problem, runs the pipeline around the planner, and offers each solution.
void attempt(plugin::Run& run);

}  // namespace opbench::motion
