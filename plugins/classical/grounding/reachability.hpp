#pragma once

#include "schemas.hpp"
#include "task/deadline.hpp"

#include <vector>

namespace opbench::classical::planning {

/// A superset of the atoms that can ever be true, and of the instances that can ever apply.
struct Reachable {
  std::vector<Schema> schemas;
  AtomTable atoms;  ///< starts with the initial state
};

Reachable find_reachable(const Task& task, Deadline& deadline);

}  // namespace opbench::classical::planning
