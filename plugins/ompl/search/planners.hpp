#pragma once

#include "search/search.hpp"

#include <ompl/base/Planner.h>

namespace opbench::motion {

/// The planner with its parameters set. `periods` says where each coordinate wraps round.
ompl::base::PlannerPtr make_planner(const PlannerChoice& choice,
                                    const ompl::base::ProblemDefinitionPtr& problem,
                                    const std::vector<float>& periods);

}  // namespace opbench::motion
