#include "attempt.hpp"
#include "pipeline/pipeline.hpp"

namespace opbench::motion {
namespace {

using plugin::Option;

constexpr Option range{"range", OPBENCH_OPTION_NUMBER, "0.75",
                       "the longest motion that is added to a tree; 0 is OMPL's own choice"};
// A short range also keeps RRT* from rewiring, so it has OMPL's.
constexpr Option long_range{range.name, range.type, "0", range.description};
constexpr Option goal_bias{"goal_bias", OPBENCH_OPTION_NUMBER, nullptr,
                           "the share of samples that are a goal"};
constexpr Option rewire_factor{"rewire_factor", OPBENCH_OPTION_NUMBER, nullptr,
                               "scales the neighbourhood that is rewired"};
constexpr Option border_fraction{"border_fraction", OPBENCH_OPTION_NUMBER, nullptr,
                                 "the share of expansions from the border of what is explored"};
constexpr Option max_solutions{"max_solutions", OPBENCH_OPTION_INTEGER, "0",
                               "stop after this many ever better paths; 0 uses the whole budget"};
constexpr Option others{"*", OPBENCH_OPTION_TEXT, nullptr, "any other of its parameters in OMPL"};

void probe(plugin::Probe& call) {
  call.preload_libraries();  // loading them takes ten times as long as an easy run
  call.version("ompl", ompl_version());
  static_cast<void>(Pipeline(call.stages()));
  if (call.options().find("max_solutions")) {
    static_cast<void>(call.option<std::size_t>("max_solutions"));
  }
  check_choice(choice_of(call));
}

plugin::Planner planner(const char* name, const char* description, std::vector<Option> options,
                        std::uint32_t claims = 0) {
  options.push_back(others);
  return {name, "motion", attempt,      description, claims, std::move(options),
          {},   probe,    stage_names()};
}

std::vector<plugin::Planner> planners() {
  return {
      planner("RRTConnect", "two trees that grow towards each other", {range}),
      planner("RRT", "one tree from the start", {range, goal_bias}),
      planner("RRTstar", "a tree that is rewired towards the shortest path",
              {long_range, goal_bias, rewire_factor, max_solutions}, OPBENCH_CLAIM_ANYTIME),
      planner("PRM", "a roadmap, grown until it joins start and goal",
              {{"max_nearest_neighbors", OPBENCH_OPTION_INTEGER, nullptr,
                "how many neighbours a milestone is joined to"}}),
      planner("BITstar", "a heuristic search over batches of samples",
              {{"samples_per_batch", OPBENCH_OPTION_INTEGER, nullptr, "the size of a batch"},
               rewire_factor,
               max_solutions},
              OPBENCH_CLAIM_ANYTIME),
      planner("KPIECE", "one tree, steered by a grid over a projection",
              {range, goal_bias, border_fraction}),
      planner("BKPIECE", "KPIECE from both ends", {range, border_fraction}),
  };
}

}  // namespace
}  // namespace opbench::motion

OPBENCH_PLUGIN(OPBENCH_VERSION, opbench::motion::planners())
