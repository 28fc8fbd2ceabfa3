// A planner in C++ that moves one agent at a time, around the others.
#include <opbench/mapf/solution.hpp>
#include <opbench/planner.hpp>

using namespace opbench::mapf;

// A breadth-first search from the goal. The path is empty if there is no way.
static Path shortest_path(Map map, Cell start, Cell goal) {
  std::vector<Cell> towards_goal(map.free.size());
  std::vector<Cell> queue(map.is_free(goal) ? 1 : 0, goal);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [x, y] = queue[i];
    for (const Cell next : {Cell{x + 1, y}, Cell{x - 1, y}, Cell{x, y + 1}, Cell{x, y - 1}}) {
      if (map.is_free(next)) {
        map.free[map.index(next)] = 0;
        towards_goal[map.index(next)] = {x, y};
        queue.push_back(next);
      }
    }
  }
  Path path(start == goal || !map.is_free(start) ? 1 : 0, start);
  while (!path.empty() && path.back() != goal) {
    path.push_back(towards_goal[map.index(path.back())]);
  }
  return path;
}

static void solve(opbench::plugin::Run& run) {
  auto [map, agents] =
      read_instance(run.input("map"), run.input("scen"), run.input<std::size_t>("agents"));
  for (const Agent& agent : agents) {
    map.free[map.index(agent.start)] = 0;
  }
  std::vector<Path> paths;
  for (const Agent& agent : agents) {
    map.free[map.index(agent.start)] = 1;
    Path path = shortest_path(map, agent.start, agent.goal);
    if (path.empty() || run.should_stop()) {
      return;
    }
    map.free[map.index(agent.goal)] = 0;
    path.insert(path.begin(), paths.empty() ? 0 : paths.back().size() - 1, agent.start);
    paths.push_back(path);
  }
  run.offer(write_solution(paths));
}

OPBENCH_PLUGIN("1.0", {{"one-by-one", "mapf", solve}})
