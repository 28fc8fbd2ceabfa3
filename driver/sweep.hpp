// What `run`, `resume` and `rerun` have in common.
#pragma once

#include "command.hpp"

#include <opbench/runner.hpp>

#include <functional>

namespace opbench::driver {

std::vector<Option> with_shared_options(std::vector<Option> own);

std::vector<Outcome> outcomes_of(const Arguments& arguments, const std::string& option);

/// Any of Slurm's options implies --slurm.
std::optional<SlurmOptions> slurm_options(const Arguments& arguments);

/// Runs a sweep with its progress, interruption and summary, and returns the exit code.
int follow(const Arguments& arguments, const std::function<SweepStatus(const Runner&)>& sweep);

int dry_run(const Arguments& arguments, const RequestList& list, std::optional<std::size_t> limit);

}  // namespace opbench::driver
