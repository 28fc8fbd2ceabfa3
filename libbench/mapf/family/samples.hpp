#pragma once

#include <opbench/family.hpp>

namespace opbench::mapf {

Samples make_samples();

}  // namespace opbench::mapf
