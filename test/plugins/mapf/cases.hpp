#pragma once

#include "model/wavefront.hpp"
#include "reference.hpp"
#include "support/process.hpp"

namespace opbench::test {

/// Runs plugin mapf on the cases, in their order, with more keys for the group.
inline Swept run_cases(const std::vector<MapfCase>& cases, const TempDir& dir,
                       const std::string& keys) {
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i].write(dir, "case" + std::to_string(i));
  }
  return run_suite(
      dir.write("suite.yaml",
                "{name: s, groups: [{adapter: mapf, scenarios: ['*.scen'], " + keys + "}]}"),
      dir / "results");
}

inline mapf::Task task_of(const MapfCase& problem) {
  mapf::Task task({mapf::read_map(Text("map", problem.map())), problem.agents});
  mapf::fill_distances(task);
  return task;
}

/// Draws cases until each agent alone can reach its goal.
inline MapfCase connected_case(std::mt19937& random, int width, int height, std::size_t walls,
                               std::size_t agents) {
  while (true) {
    MapfCase drawn = MapfCase::random(random, width, height, walls, agents);
    if (std::ranges::count(task_of(drawn).start_distances, mapf::forever) == 0) {
      return drawn;
    }
  }
}

/// Two agents that would have to pass each other in a corridor.
inline MapfCase deadlock() { return {{"...."}, {{{0, 0}, {3, 0}}, {{3, 0}, {0, 0}}}}; }

}  // namespace opbench::test
