#pragma once

#include <opbench/family.hpp>

namespace opbench::classical {

Samples make_samples();

}  // namespace opbench::classical
