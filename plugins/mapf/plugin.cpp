#include "lacam.hpp"
#include "pibt.hpp"

#include <opbench/mapf/solution.hpp>
#include <opbench/planner.hpp>

#include <algorithm>
#include <numeric>

namespace opbench::mapf {
namespace {

// Each path ends at the agent's last arrival.
void offer(const plugin::Run& run, const Task& task, const std::vector<Positions>& steps) {
  std::vector<Path> paths(task.goals.size());
  std::size_t sum_of_costs = 0;
  for (AgentId agent = 0; agent < paths.size(); ++agent) {
    std::size_t arrival = steps.size() - 1;
    while (arrival > 0 && steps[arrival - 1][agent] == task.goals[agent]) {
      --arrival;
    }
    paths[agent].resize(arrival + 1);
    std::ranges::transform(std::span(steps).first(arrival + 1), paths[agent].begin(),
                           [&](const Positions& step) { return task.grid.cell(step[agent]); });
    sum_of_costs += arrival;
  }
  run.offer(write_solution(paths), static_cast<double>(sum_of_costs));
}

void solve(plugin::Run& run, const std::function<Result(const Task&)>& search) {
  const Instance instance =
      read_instance(run.input("map"), run.input("scen"), run.input<std::size_t>("agents"));
  const Grid grid(instance.map);
  Distances distances(grid, instance.agents.size());
  Task task{.grid = grid, .distances = distances, .seed = run.seed(), .should_stop = [&] {
              return run.should_stop();
            }};
  for (const Agent& agent : instance.agents) {
    if (run.should_stop()) {
      return;
    }
    const auto distance = distances.add(task.starts.emplace_back(grid.vertex(agent.start)),
                                        task.goals.emplace_back(grid.vertex(agent.goal)));
    if (!distance) {
      run.answer(OPBENCH_UNSOLVABLE,
                 "walls keep agent " + std::to_string(task.goals.size() - 1) + " from its goal");
      return;
    }
    task.start_distances.push_back(*distance);
  }
  run.metric("setup_time_s", run.elapsed_s());
  run.metric("lower_bound",
             std::reduce(task.start_distances.begin(), task.start_distances.end(), 0.0));

  const Result result = search(task);
  run.metric("expanded", result.expanded);
  run.metric("generated", result.generated);
  if (!result.steps.empty()) {
    offer(run, task, result.steps);
  } else if (result.proved_unsolvable) {
    run.answer(OPBENCH_UNSOLVABLE, "no reachable position has all agents on their goals");
  } else if (!run.should_stop()) {
    run.answer(OPBENCH_FINISHED, "it gave up after " + std::to_string(result.expanded) + " steps");
  }
}

void lacam(plugin::Run& run) { solve(run, solve_by_lacam); }

void pibt(plugin::Run& run) {
  solve(run, [&](const Task& task) {
    const auto given = run.option<std::uint64_t>("max_steps");
    const std::uint64_t longest = std::ranges::max(task.start_distances);
    return solve_by_pibt(task, given != 0 ? given : 1000 + 10 * longest);
  });
}

void check_pibt(plugin::Probe& probe) {
  static_cast<void>(probe.option<std::uint64_t>("max_steps"));
}

}  // namespace
}  // namespace opbench::mapf

OPBENCH_PLUGIN(OPBENCH_VERSION,
               {{.name = "lacam",
                 .family = "mapf",
                 .solve = opbench::mapf::lacam,
                 .description = "LaCAM's first solution, for thousands of agents",
                 .claims = OPBENCH_CLAIM_COMPLETE},
                {.name = "pibt",
                 .family = "mapf",
                 .solve = opbench::mapf::pibt,
                 .description = "PIBT with swaps; it may go round in circles",
                 .options = {{"max_steps", OPBENCH_OPTION_INTEGER, "0",
                              "when to give up; 0 is 1000 plus ten times the longest distance"}},
                 .probe = opbench::mapf::check_pibt}})
