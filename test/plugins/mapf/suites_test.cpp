// What holds for all the planners alike, and the suites that use them.
#include "cases.hpp"
#include "support/catch.hpp"

#include <opbench/text.hpp>

#include <map>

namespace opbench::test {
namespace {

constexpr const char* all_planners =
    "planners: [cbs, wcbs, prioritized, {planner: lns, options: {max_iterations: 200}}, lacam, "
    "pibt]";

// The MAPF groups of one of openplan-bench's suites, with pymapf's planners replaced by ours.
std::vector<Value> run_as_pymapf(const std::string& name) {
  const TempDir dir;
  std::string suite = read_bytes(corpus() / "openplan-bench/suites" / (name + ".yaml"));
  // The corpus lacks the classical group's tasks.
  if (const std::size_t classical = suite.find("  - adapter: jupyddl");
      classical != std::string::npos) {
    suite.erase(classical, suite.find("  - adapter: pymapf") - classical);
  }
  return run_suite(dir.write("suite.yaml", suite), dir / "results", {"--adapter", "pymapf=mapf"})
      .rows;
}

}  // namespace

TEST_CASE("a seed fixes the paths") {
  std::mt19937 random(13);
  const TempDir dir;
  const Swept swept = run_cases({MapfCase::random(random, 16, 16, 0, 25)}, dir,
                                std::string("seeds: [1, 2], repetitions: 2, ") + all_planners);
  REQUIRE(swept.rows.size() == 24);
  const auto paths = [&](std::size_t row) { return swept.text_of(swept.rows[row]["solution"]); };
  for (std::size_t first = 0; first < swept.rows.size(); first += 4) {
    CHECK(paths(first) == paths(first + 1));
    CHECK(paths(first) != paths(first + 2));
  }
}

TEST_CASE("every planner copes with agents at home and with a goal behind a wall") {
  const TempDir dir;
  const Swept swept =
      run_cases({{{".@."}, {{{0, 0}, {0, 0}}, {{2, 0}, {2, 0}}}}, {{".@."}, {{{0, 0}, {2, 0}}}}},
                dir, std::string("seeds: [0], ") + all_planners);
  REQUIRE(swept.rows.size() == 12);
  for (std::size_t i = 0; i < 6; ++i) {
    CHECK(swept.rows[i]["cost"].number() == 0);
    CHECK(swept.rows[6 + i]["claimed_unsolvable"].boolean());
  }
}

TEST_CASE("a planner that is asked to stop does so by itself, and claims nothing") {
  std::mt19937 random(14);
  const TempDir dir;
  const Swept swept = run_cases({connected_case(random, 16, 16, 30, 180)}, dir,
                                "seeds: [0], timeout_s: 0.3, grace_s: 600, planners: [cbs, wcbs, "
                                "{planner: prioritized, options: {max_restarts: 1000000000}}]");
  REQUIRE(swept.rows.size() == 3);
  for (const Value& row : swept.rows) {
    INFO(row.json());
    CHECK(row["outcome"].text() == "timeout");
    CHECK_FALSE(row["claimed_unsolvable"].boolean());
    CHECK(row["metrics"]["lower_bound"].number() > 0);
  }
}

TEST_CASE("an option out of range refuses the suite") {
  const auto [planner, option, value] =
      GENERATE(table<std::string, std::string, std::string>({{"wcbs", "weight", "0.9"},
                                                             {"prioritized", "max_restarts", "-1"},
                                                             {"lns", "max_iterations", "-1"},
                                                             {"pibt", "max_steps", "-1"}}));
  const TempDir dir;
  const Swept swept = run_cases(
      {deadlock()}, dir,
      fmt::format("planners: [{{planner: {}, options: {{{}: {}}}}}]", planner, option, value));
  CHECK(swept.code == 2);
  CHECK_THAT(swept.err, contains(option));
}

TEST_CASE("the example suites expand in full") {
  const std::string name = GENERATE("suite", "scaling", "density");
  const Finished planned =
      opbench({"run", source_dir() / "examples/mapf" / (name + ".yaml"), "--dry-run", "--json"});
  CHECK(planned.code == 0);
  CHECK(json_lines(planned.out).size() >= 48);
  CHECK_THAT(planned.err, !contains("left out"));
}

TEST_CASE("cbs gives the costs that openplan-bench published for its weekly suite") {
  SKIP_WITHOUT_CORPUS();
  std::vector<double> costs;
  for (const Value& row : run_as_pymapf("ci-weekly")) {
    if (row["planner"].text() == "cbs") {
      costs.push_back(row["cost"].number());
    }
  }
  CHECK(costs == std::vector<double>{60, 38, 42, 98, 64, 62, 173, 174, 156});
}

TEST_CASE("no planner beats cbs in openplan-bench's density suite") {
  SKIP_WITHOUT_CORPUS();
  const std::vector<Value> rows = run_as_pymapf("mapf-density");
  REQUIRE(rows.size() == 150);
  std::map<std::string, double> optima;
  for (const Value& row : rows) {
    INFO(row.json());
    const std::string problem = row["instance"].text() + row["seed"].json();
    if (row["planner"].text() == "cbs") {
      optima[problem] = row["cost"].number();
    } else if (row["outcome"].text() != "unsolved") {
      CHECK(row["cost"].number() >= optima.at(problem));
    }
  }
}

}  // namespace opbench::test
