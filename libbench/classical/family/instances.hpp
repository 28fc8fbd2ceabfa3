#pragma once

#include <opbench/family.hpp>

namespace opbench::classical {

/// Adds the problems that a group's `instances` name. It goes by file names alone and reads no
/// PDDL, so that a faulty problem becomes `error` rows instead of stopping the suite.
void expand_instances(Group& group);

}  // namespace opbench::classical
