#pragma once

#include "invocation.hpp"

#include <opbench/planner.hpp>

namespace opbench::command {

/// Checks the settings, finds the program, and asks it for its version.
void probe(plugin::Probe& probe);

/// Runs the program, and stops it at the budget.
void solve(plugin::Run& run);

/// The names and globs of the solution files, in the run's folder.
std::vector<std::string> solution_globs(const Settings& settings, Placeholders& placeholders);

}  // namespace opbench::command
