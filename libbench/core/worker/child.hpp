#pragma once

#include "worker/slate.hpp"

namespace opbench {

/// The life of the forked child: it sets the job's limits, loads the plugin, calls it and exits.
[[noreturn]] void run_child(const Job& job, Slate& slate, int journal);

}  // namespace opbench
