// The files of other MAPF tools, and the lower bound that their papers divide by.
#include "support/catch.hpp"
#include "support/mapf.hpp"

#include <opbench/family.hpp>
#include <opbench/mapf/solution.hpp>

#include <deque>
#include <map>

namespace opbench::test {
namespace {

Verdict check(const MapfCase& problem, const std::string& solution, Value parameters = {}) {
  const TempDir dir;
  problem.write(dir);
  return load_family("mapf")
      ->validator({.files = {{"map", dir / "case.map"}, {"scen", dir / "case.scen"}},
                   .parameters = std::move(parameters)})
      ->check({"paths", solution});
}

// Agent 0 needs three steps right and one down, agent 1 one step up, and agent 2 is on its goal.
const MapfCase yard{{"E....", ".....", "....."},
                    {{{0, 0}, {3, 1}}, {{0, 2}, {0, 1}}, {{4, 2}, {4, 2}}}};

// Breadth-first search; empty if the goal is out of reach.
mapf::Path shortest_path(const MapfCase& problem, const mapf::Agent& agent) {
  std::map<std::pair<int, int>, mapf::Path> reached{
      {{agent.start.x, agent.start.y}, {agent.start}}};
  for (std::deque<mapf::Cell> open{agent.start}; !open.empty(); open.pop_front()) {
    const auto [x, y] = open.front();
    for (const mapf::Cell next : {mapf::Cell{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
      if (problem.is_free(next) && !reached.contains({next.x, next.y})) {
        (reached[{next.x, next.y}] = reached.at({x, y})).push_back(open.emplace_back(next));
      }
    }
  }
  return reached[{agent.goal.x, agent.goal.y}];
}

}  // namespace

TEST_CASE("MAPF Tracker's and libMultiRobotPlanning's solutions are read") {
  const std::string solution = GENERATE(
      "agents,solution_cost,path\n3,5,\"rrru\nd\n\"\n",
      "\xEF\xBB\xBF\"Agents\";\"Path\"\r\n\r\n\"3\";\"3rU\r\nd\r\n\"\r\n",
      "map_name,agents,solution_plan\nyard,3,\"3rd\nu\n2w\"\n",
      "map_name,agents,solution_plan\nyard,3,\"r2ru12w\nd\nw\"\n", "3rd\nu\nw\n", "3rd\ru\rw\r",
      "Agents,Solution Plan\r3,\"3rd\ru\r\"\r",
      "agents,solution_plan\n3,\"3rd\nu\nw\"\n4,\nTotal,\n", "\n3rd\n\nu\nw\n\n",
      "Results of May\nsep=;\n\"agents \";\"path \"\n3;\"3ru\nd\n\"\n",
      "# by CBS\nstatistics: {cost: 5}\nschedule:\n  agent2: [{x: 4, y: 2, t: 0}]\n  agent1: [{x: "
      "0, y: 2, t: 0}, {x: 0, y: 1, t: 1}, {x: 0, y: 1, t: 9}]\n"
      "  agent0: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 1}, {x: 2, y: 0, t: 2}, {x: 3, y: "
      "0, t: 3}, {x: 3, y: 1, t: 4}]\n");
  CAPTURE(solution);
  const Verdict verdict = check(yard, solution);
  CHECK(verdict.reason.empty());
  CHECK(verdict.cost == 5);
  CHECK(verdict.measures["agents"].natural() == 3);
}

TEST_CASE("what is wrong or ambiguous in another tool's file is named") {
  const std::string table = "agents,path\n1,3ru\n2,\"3ru\nwd\"\n";
  CHECK(check(yard, table, Value::Object{{"agents", 2}}).cost == 6);
  CHECK_THROWS_WITH(check(yard, table), contains("it has 2 solutions; --agents N picks one"));
  CHECK_THROWS_WITH(check(yard, table, Value::Object{{"agents", 3}}),
                    contains("it has 0 solutions for 3 agents"));
  CHECK_THROWS_WITH(check(yard, "agents,path\n"), contains("it has no row with a solution"));
  CHECK_THROWS_WITH(check(yard, "agents,path\n1,3rx\n"), contains("expected a move"));
  CHECK_THROWS_WITH(check(yard, "agents,path\n1,99999999999999999999999w\n"),
                    contains("more than 200000000 steps"));
  CHECK_THROWS_WITH(
      check(yard, "schedule:\n  agent0: [{x: 0, y: 0, t: 0}, {x: 0, y: 0, t: 900000000}]"),
      contains("paths:2: the paths have more than"));
  CHECK_THAT(check(yard, "agents,path\n2,\"\nd\"\n").reason, contains("agent 0 ends at"));
  CHECK_THAT(check(yard, "2rd\n").reason, contains("agent 0 ends at"));
  CHECK_THAT(check(yard, "0:(0,0),\n1:(1,0),\n1:(2,0),\n").reason,
             contains("paths:3: expected time 2, found time 1"));
  CHECK_THAT(check(yard, "schedule:\n  agent0: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 0}]").reason,
             contains("expected time 1, found time 0"));
}

TEST_CASE("the sum of distances is that of a breadth-first search") {
  std::mt19937 random(3);
  int compared = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const MapfCase problem = MapfCase::random(random, 9, 7, random() % 22, 1);
    mapf::Path path = shortest_path(problem, problem.agents[0]);
    if (path.size() < 2) {
      continue;
    }
    const std::size_t distance = path.size() - 1;
    const mapf::Path there_and_back{path[0], path[0], path[1]};
    for (std::size_t detours = random() % 4; detours > 0; --detours) {
      path.insert(path.begin(), there_and_back.begin(), there_and_back.end());
    }
    const Verdict verdict = check(problem, mapf::write_solution({path}));
    REQUIRE(verdict.measures["sum_of_distances"].natural() == distance);
    REQUIRE(verdict.measures["cost_over_distances"].number() ==
            verdict.cost / static_cast<double>(distance));
    ++compared;
  }
  CHECK(compared > 100);
}

}  // namespace opbench::test
