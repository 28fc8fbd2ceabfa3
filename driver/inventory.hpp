#pragma once

#include <opbench/request.hpp>

namespace opbench::driver {

/// Prints the problems that were put together from parts, by instance group, with each part.
void print_inventory(const RequestList& list);

}  // namespace opbench::driver
