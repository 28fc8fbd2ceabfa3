#include "report/rows.hpp"

#include <opbench/matrix.hpp>

#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace opbench::test {
namespace {

Finished table(const Rows& rows, std::vector<std::string> arguments) {
  const TempDir dir;
  arguments.insert(arguments.begin(), {"table", dir.write("rows.jsonl", lines_of(rows))});
  return opbench(std::move(arguments));
}

Finished csv(const Rows& rows, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "csv"});
  return table(rows, std::move(arguments));
}

Value sized(const char* planner, const char* instance, double size, Fields more = {}) {
  more.emplace_back("size", size);
  return row(planner, instance, "solved", more);
}

Rows two_planners() {
  return {sized("y", "g10/a", 4),       sized("x", "g10/a", 2), sized("y", "g10/b", 1),
          row("x", "g10/b", "timeout"), sized("y", "g2/a", 8),  sized("x", "g2/a", 8)};
}

TEST_CASE("a matrix has a line for each group, the suite's columns and a total") {
  CHECK(csv(two_planners(), {}).out == "group,a:y,a:x\ng2,1,1\ng10,2,1\ntotal,3,2\n");
  CHECK(csv(two_planners(), {"--measure", "timeout"}).out ==
        "group,a:y,a:x\ng2,0,0\ng10,0,1\ntotal,0,1\n");
  const Finished sizes = csv(two_planners(), {"--measure", "size:sum"});
  CHECK(sizes.out == "group,a:y,a:x\ng2,8,8\ng10,4,2\ntotal,12,10\n");
  CHECK_THAT(sizes.err, contains("solved 2 of the 3 instances") && contains("10 s"));
  CHECK(csv(two_planners(), {"--measure", "size:max", "--by", "instance"}).out ==
        "instance,a:y,a:x\ng2/a,8,8\ng10/a,4,2\ng10/b,1,\ntotal,8,8\n");
}

TEST_CASE("a caption states the filter and names the suite once") {
  const std::string caption = csv(two_planners(), {"--suite", "s", "--group", "g2"}).err;
  CHECK_THAT(caption, contains("in suite s.") && contains("Filtered: only group g2."));
}

TEST_CASE("each format marks the best, by the measure's direction") {
  const auto shown = [](const char* measure, const char* format) {
    return table(two_planners(), {"--measure", measure, "--format", format}).out;
  };
  CHECK_THAT(shown("size:sum", "markdown"), contains("| g10 | 1 of 2 | 4 | **2** |") &&
                                                contains("| g2 | 1 of 1 | **8** | **8** |"));
  CHECK_THAT(shown("size:sum:higher", "markdown"), contains("| **4** | 2 |"));
  CHECK_THAT(shown("coverage", "text"), contains("  g10            2    2*   1\n"));
  const std::string latex = shown("coverage", "latex");
  CHECK_THAT(latex, contains("\\midrule\ntotal & 3 & \\textbf{3} & 2 \\\\\n\\bottomrule"));
  CHECK(latex.find("\\begin{tabular}") == latex.rfind("\\begin{tabular}"));
  CHECK_THAT(table(two_planners(), {"--format", "latex", "--bare"}).out,
             contains("\\begin{tabular}") && !contains("\\caption"));
  const Value block =
      json_lines(shown("size", "json")).at(0)["tables"].items().at(0)["measures"].items().at(0);
  CHECK(block["total"]["best"] == Value(Value::Array{"a:x"}));
  CHECK(block["lines"].items().at(1)["compared"] == 1);
}

TEST_CASE(
    "a family gives the unit and direction of its measures, and a problem those of its cost") {
  const auto motion = [](const char* planner, double clearance) {
    return row(planner, "i", "solved", {{"family", "motion"}, {"clearance", clearance}});
  };
  CHECK_THAT(table({motion("x", 0.25), motion("y", 0.5)}, {"--measure", "clearance"}).out,
             contains("Median clearance (m)") && contains("0.500*") && !contains("0.250*"));

  Rows rows;
  for (const auto& [planner, cost] : {std::pair("x", 1), {"y", 2}}) {
    rows.push_back(
        row(planner, "max/i", "solved", {{"cost", cost}, {"metric_direction", "maximize"}}));
    rows.push_back(row(planner, "min/i", "solved", {{"cost", cost}}));
  }
  CHECK_THAT(table(rows, {"--measure", "cost", "--format", "markdown"}).out,
             contains("| max | 1 of 1 | 1 | **2** |") && contains("| min | 1 of 1 | **1** | 2 |") &&
                 contains("| total | 2 of 2 | 2 | 4 |") && contains("others minimised"));
}

TEST_CASE("zeros, missing values and planners that solved nothing each have their rule") {
  const Rows rows{sized("x", "g/a", 0),        sized("y", "g/a", 1),
                  sized("x", "g/b", 16),       sized("y", "g/b", 1),
                  sized("x", "g/c", 99),       row("y", "g/c", "solved"),
                  row("none", "g/a", "error"), row("mute", "g/a", "solved")};
  const Finished shown = table(rows, {"--measure", "size:geomean", "--format", "markdown"});
  CHECK_THAT(shown.out, contains("| total | 2 of 3 | 4") && contains("| **1** | - | - |"));
  CHECK_THAT(shown.out, contains("a zero counts as 1") && contains("solved nothing: a:none.") &&
                            contains("report no size: a:mute.") &&
                            contains("no size for them: 1 instance.") &&
                            contains("a:none attempted 1"));
}

TEST_CASE("a planner's metric needs no prefix, and an unknown name lists those in the data") {
  const Rows rows{
      sized("x", "g/a", 1, {{"metrics", Fields{{"search_s", 0.5}}}, {"peak_rss_mb", 3}})};
  for (const char* name : {"search_s", "metrics.search_s"}) {
    CHECK(csv(rows, {"--measure", name}).out == "group,a:x\ng,0.5\ntotal,0.5\n");
  }
  const Finished unknown = table(rows, {"--measure", "speed"});
  CHECK(unknown.code == 2);
  CHECK_THAT(unknown.err, contains("coverage") && contains("metrics.search_s, peak_rss_mb, size"));
  CHECK_THAT(table(rows, {"--measure", "size:p101"}).err, contains("geomean"));
  CHECK_THAT(table(rows, {"--by", "n"}).err, contains("can be split by group, instance"));
  CHECK(table(rows, {"--format", "junit"}).code == 2);
}

TEST_CASE("along a parameter, a planner that has dropped out does not empty the line") {
  const auto at = [](int n) { return Fields{{"parameters", Fields{{"n", n}}}}; };
  const Rows rows{sized("x", "b", 5, at(100)), row("y", "b", "timeout", at(100)),
                  sized("x", "a", 1, at(20)), sized("y", "a", 2, at(20))};
  CHECK(csv(rows, {"--measure", "size", "--by", "n"}).out ==
        "n,a:x,a:y\n20,1,2\n100,5,\ntotal,1,2\n");
  CHECK(csv(rows, {"--measure", "success_rate", "--by", "n"}).out ==
        "n,a:x,a:y\n20,1,1\n100,1,0\ntotal,1,0.5\n");
}

TEST_CASE("seeds can count on their own") {
  const Rows rows{sized("x", "g/a", 1), sized("x", "g/a", 9, {{"seed", 1}}), sized("y", "g/a", 2),
                  row("y", "g/a", "timeout", {{"seed", 1}})};
  CHECK(csv(rows, {"--measure", "size", "--measure", "success_rate"}).out ==
        "measure,a:x,a:y\nsize,5,\nsuccess_rate,1,0.5\n");
  CHECK(csv(rows, {"--measure", "size", "--measure", "coverage", "--per", "seed"}).out ==
        "measure,a:x,a:y\nsize,1,2\ncoverage,2,1\n");
}

TEST_CASE("a pair has its contrast, wins and losses, and the instances that only one solved") {
  CHECK(csv(two_planners(), {"--pair", "x", "--pair", "y", "--measure", "size:sum"}).out ==
        "group,a:x,a:y,ratio,wins,losses,only first,only second\n"
        "g2,8,8,1,0,0,0,0\ng10,2,4,0.5,1,0,0,1\ntotal,10,12,0.8333333333333334,1,0,0,1\n");
  CHECK_THAT(table(two_planners(), {"--pair", "y", "--pair", "x", "--format", "markdown"}).out,
             contains("Only a:y solved g10/b.") &&
                 contains("| total | 3 | **3** | 2 | +1 | 1 | 0 | 1 | 0 |"));
  CHECK(csv(two_planners(), {"--dominance"}).out == "configuration,a:y,a:x\na:y,,1\na:x,0,\n");
  CHECK(csv(two_planners(), {"--dominance", "--measure", "size"}).out ==
        "configuration,a:y,a:x\na:y,,0\na:x,1,\n");
}

TEST_CASE("CSV refuses several tables, and a measure picks those that have it") {
  const Rows rows{sized("x", "g/a", 1), row("x", "g/a", "solved", {{"family", "other"}})};
  CHECK_THAT(csv(rows, {}).err, contains("among s (f) and s (other)"));
  CHECK(csv(rows, {"--measure", "size"}).code == 0);
  CHECK_THAT(csv(rows, {"--family", "other"}).err, contains("family other"));
}

double naive_aggregate(std::vector<double> values, const std::string& how) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const double sum = std::reduce(values.begin(), values.end());
  const auto quantile = [&](double share) {
    const double place = share * (count - 1);
    const double low = values[static_cast<std::size_t>(place)];
    return low + (values[static_cast<std::size_t>(std::ceil(place))] - low) * std::fmod(place, 1);
  };
  return std::map<std::string, double>{
      {"sum", sum},
      {"mean", sum / count},
      {"geomean",
       std::pow(std::reduce(values.begin(), values.end(), 1.0, std::multiplies()), 1 / count)},
      {"median", quantile(0.5)},
      {"min", values.front()},
      {"max", values.back()},
      {"p90", quantile(0.9)}}
      .at(how);
}

TEST_CASE("random results agree with a naive aggregation, and with the report") {
  std::mt19937 random(9);
  for (const std::string how : {"sum", "mean", "geomean", "median", "min", "max", "p90"}) {
    Rows rows;
    std::vector<double> common;
    for (int instance = 0; instance < 25; ++instance) {
      std::vector<double> first;
      bool solved = true;
      for (int run = 0; run < 6; ++run) {
        const auto cost = static_cast<double>(1 + random() % 50);
        const bool fails = random() % 12 == 0;
        rows.push_back(row(run < 3 ? "x" : "y", std::to_string(instance),
                           fails ? "memory" : "solved",
                           {{"seed", run % 3}, {"cost", cost}, {"wall_time_s", cost / 6}}));
        first.push_back(cost);
        solved = solved && !fails;
      }
      first.resize(3);
      common.insert(common.end(), solved ? 1 : 0, naive_aggregate(first, "median"));
    }
    const Report report = report_of(
        rows, {.scores = true, .measures = {"cost:" + how, "coverage", "quality", "agile"}});
    const std::vector<MatrixBlock> blocks = tabulate(report).at(0).blocks;
    const auto near = [](double value) { return Catch::Matchers::WithinRel(value, 1e-9); };
    CHECK_THAT(blocks[0].values[0], near(naive_aggregate(common, how)));
    const Value summary = summary_of(report, "a:x");
    CHECK(summary["common_instances"] == blocks[0].lines[0].compared);
    CHECK(summary["solved"] == blocks[1].values[0]);
    CHECK_THAT(blocks[2].values[0], near(summary["quality_score"].number()));
    CHECK_THAT(blocks[3].values[0], near(summary["agile_score"].number()));
  }
}

TEST_CASE("hostile rows stay text in a matrix") {
  const TempDir dir;
  const auto file = dir.write("rows.jsonl", hostile_rows());
  const auto shown = [&](const char* format) {
    const Finished done = opbench({"table", file, "--format", format});
    REQUIRE(done.code == 0);
    CHECK_THAT(done.out + done.err, !contains("\x1b") && !contains("\xff"));
    return done.out;
  };
  CHECK_THAT(shown("text"), contains("\\x1b[31m"));
  CHECK_THAT(shown("markdown"), !contains(" <img") && !contains("cmd|"));
  CHECK_THAT(shown("latex"), !contains("\\input"));
  CHECK_THAT(shown("csv"), !contains("\n=") && !contains(",=") && !contains("\"="));
  CHECK(json_lines(shown("json")).size() == 1);
}

}  // namespace
}  // namespace opbench::test
