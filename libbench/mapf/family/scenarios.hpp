#pragma once

#include <opbench/family.hpp>

namespace opbench::mapf {

/// Adds an instance for each of the group's `scenarios` and `agent_counts`.
void add_scenarios(Group& group);

}  // namespace opbench::mapf
