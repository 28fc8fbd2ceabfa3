// Planners that each fail one of check-plugin's checks.
#include <opbench/mapf/solution.hpp>
#include <opbench/planner.hpp>

#include <unistd.h>

#include <cstdlib>

namespace {

using opbench::plugin::Run;

// Solves the sample with one agent, after some waiting, and returns whether this was it.
bool walk(const Run& run, std::size_t waits = 0) {
  const auto agents = opbench::mapf::read_instance(run.input("map"), run.input("scen"),
                                                   run.input<std::size_t>("agents"))
                          .agents;
  opbench::mapf::Path path(waits + 1, agents[0].start);
  for (opbench::mapf::Cell at = path.back(); at != agents[0].goal; path.push_back(at)) {
    const bool across = at.x != agents[0].goal.x;
    (across ? at.x : at.y) += (across ? at.x < agents[0].goal.x : at.y < agents[0].goal.y) ? 1 : -1;
  }
  if (agents.size() == 1) {
    run.offer(opbench::mapf::write_solution({path}));
  }
  return agents.size() == 1;
}

void deaf(Run& run) {
  while (!walk(run) && run.input<int>("agents") > 2) {
    ::pause();
  }
}

}  // namespace

OPBENCH_PLUGIN(
    "1",
    {{"sound", "mapf", [](Run& run) { walk(run); }},
     {"lazy", "mapf", [](Run& /*run*/) {}},
     {"moody", "mapf", [](Run& run) { walk(run, static_cast<std::size_t>(::getpid()) % 10000); }},
     {"boastful", "mapf", [](Run& run) { walk(run); }, "", OPBENCH_CLAIM_OPTIMAL},
     {"brittle", "mapf",
      [](Run& run) { run.input<int>("agents") == 2 ? std::abort() : void(walk(run)); }},
     {"deaf", "mapf", deaf},
     {"lost", "maps", [](Run& run) { walk(run); }},
     {"needy",
      "mapf",
      [](Run& run) { walk(run); },
      "",
      0,
      {},
      {},
      [](opbench::plugin::Probe& probe) { probe.answer(OPBENCH_NOT_INSTALLED, "no licence"); }}})
