#pragma once

#include <opbench/family.hpp>

namespace opbench::motion {

/// A named message of the group.
struct Entry {
  std::string name;
  std::string from;  ///< the key that holds it, and its name
  const Value* given = nullptr;
};

/// The messages of this kind whose whole name matches the group's pattern, or all of them if it has
/// none. The group's `constraints` join the goals and the path constraints only through a pattern.
/// Queries keep their order, and the rest are sorted by name. What is not selected is recorded.
std::vector<Entry> select(Group& group, const std::string& kind);

}  // namespace opbench::motion
