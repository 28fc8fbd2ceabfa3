#pragma once

#include <opbench/family.hpp>

namespace opbench::motion {

Samples make_samples();

}  // namespace opbench::motion
