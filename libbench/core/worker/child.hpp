#pragma once

#include "worker/slate.hpp"

namespace opbench {

/// The work of the forked child: it sets the job's limits, loads the plugin and calls it.
void run_child(const Job& job, Slate& slate, int journal);

}  // namespace opbench
