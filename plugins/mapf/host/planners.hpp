// Each planner as a run sees it: its options, and a backend for its distance tables.
#pragma once

#include "model/task.hpp"

#include <opbench/planner.hpp>

namespace opbench::mapf {

void run_cbs(plugin::Run& run, const DistanceBackend& backend);
void run_wcbs(plugin::Run& run, const DistanceBackend& backend);
void run_prioritized(plugin::Run& run, const DistanceBackend& backend);
void run_lns(plugin::Run& run, const DistanceBackend& backend);
void run_pibt(plugin::Run& run, const DistanceBackend& backend);
void run_lacam(plugin::Run& run, const DistanceBackend& backend);

/// Stands in for improve_by_lns.
using Improver = std::function<void(const Task&, std::uint64_t max_iterations, Result&,
                                    const std::function<void(Cost)>& after_iteration)>;
void run_lns_with(plugin::Run& run, const DistanceBackend& backend, const Improver& improve);

inline constexpr plugin::Option weight_option{"weight", OPBENCH_OPTION_NUMBER, "1.2",
                                              "the bound on the cost over the optimum; at least 1"};
inline constexpr plugin::Option max_restarts_option{"max_restarts", OPBENCH_OPTION_INTEGER, "10000",
                                                    "how many orders to try after the first"};
inline constexpr plugin::Option max_iterations_option{
    "max_iterations", OPBENCH_OPTION_INTEGER, "0",
    "how many neighbourhoods to repair; 0 is as many as the budget allows"};
inline constexpr plugin::Option max_steps_option{
    "max_steps", OPBENCH_OPTION_INTEGER, "0",
    "when to give up; 0 is 1000 plus ten times the longest distance"};

/// Refuses a configuration in which one of these options is out of range.
void check_options(plugin::Probe& probe);

}  // namespace opbench::mapf
