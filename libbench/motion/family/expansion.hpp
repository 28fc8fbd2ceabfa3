#pragma once

#include <opbench/family.hpp>

namespace opbench::motion {

/// Adds the pairs of scene and request in the group's folders, or the combinations of its named
/// messages, as MoveIt's BenchmarkExecutor makes them. docs/motion.md gives the rules.
void add_problems(Group& group);

}  // namespace opbench::motion
