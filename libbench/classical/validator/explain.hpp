#pragma once

#include "state.hpp"

#include <string>

namespace opbench::classical {

/// The smallest part of a false condition that is to blame, as PDDL with objects for its free
/// variables: a literal, or a disjunction or `exists` of which nothing holds.
std::string failing_part(const Task& task, State& state, const Condition& condition,
                         Binding& binding);

}  // namespace opbench::classical
