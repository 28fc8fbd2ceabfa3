#pragma once

#include <opbench/runner.hpp>

#include <memory>

namespace opbench::driver {

/// Shows a sweep on standard error: a bar on a terminal, and elsewhere a line for each row.
std::unique_ptr<ResultSink> make_progress();

}  // namespace opbench::driver
