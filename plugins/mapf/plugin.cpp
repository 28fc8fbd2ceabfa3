#include "host/planners.hpp"
#include "model/wavefront.hpp"

namespace opbench::mapf {
namespace {

template <auto run_planner>
plugin::Planner on_cpu(const char* name, const char* description, std::uint32_t claims,
                       const std::vector<plugin::Option>& options = {}) {
  return {.name = name,
          .family = "mapf",
          .solve = [](plugin::Run& run) { run_planner(run, fill_distances); },
          .description = description,
          .claims = claims,
          .options = options,
          .probe = check_options};
}

std::vector<plugin::Planner> planners() {
  return {
      on_cpu<run_cbs>("cbs", "conflict-based search for the least sum of costs",
                      OPBENCH_CLAIM_OPTIMAL),
      on_cpu<run_wcbs>("wcbs", "conflict-based search within a factor of the optimum", 0,
                       {weight_option}),
      on_cpu<run_prioritized>("prioritized", "one agent after another, with random restarts", 0,
                              {max_restarts_option}),
      // The clock decides where it stops, so one seed can give different solutions.
      on_cpu<run_lns>(
          "lns", "large-neighbourhood search from LaCAM's solution",
          OPBENCH_CLAIM_COMPLETE | OPBENCH_CLAIM_ANYTIME | OPBENCH_CLAIM_NONDETERMINISTIC,
          {max_iterations_option}),
      on_cpu<run_lacam>("lacam", "LaCAM's first solution, for thousands of agents",
                        OPBENCH_CLAIM_COMPLETE),
      on_cpu<run_pibt>("pibt", "PIBT with swaps; it may go round in circles", 0,
                       {max_steps_option}),
  };
}

}  // namespace
}  // namespace opbench::mapf

OPBENCH_PLUGIN(OPBENCH_VERSION, opbench::mapf::planners())
