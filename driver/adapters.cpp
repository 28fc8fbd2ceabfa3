#include "command.hpp"

#include <opbench/text.hpp>

#include <fmt/format.h>

namespace opbench::driver {
namespace {

void print_line(const std::string& line) { fmt::print("{}\n", printable(line)); }

void print_planner(const PlannerInfo& planner, const std::string& shared_obstacle) {
  std::vector<std::string> traits{planner.family.empty() ? "any family" : planner.family};
  traits.insert(traits.end(), planner.claims.begin(), planner.claims.end());
  print_line(fmt::format("  {} ({}){}{}", planner.name == "*" ? "any name" : planner.name,
                         fmt::join(traits, ", "), planner.description.empty() ? "" : ": ",
                         planner.description));
  if (planner.obstacle != shared_obstacle) {
    print_line("      " + planner.obstacle);
  }
  if (!planner.heuristics.empty()) {
    print_line(fmt::format("      heuristics: {}", fmt::join(planner.heuristics, ", ")));
  }
  if (!planner.stages.empty()) {
    print_line(fmt::format("      stages: {}", fmt::join(planner.stages, ", ")));
  }
  for (const OptionInfo& option : planner.options) {
    print_line(fmt::format("      {} ({}{}): {}", option.name, option.type,
                           option.default_value ? ", default " + *option.default_value : "",
                           option.description));
  }
}

void print_adapter(const AdapterInfo& adapter) {
  // What keeps all its planners from running is said once.
  std::string obstacle = adapter.planners.empty() ? "not-installed: " + adapter.obstacle
                                                  : adapter.planners.front().obstacle;
  for (const PlannerInfo& planner : adapter.planners) {
    obstacle = planner.obstacle == obstacle ? obstacle : "";
  }
  print_line(fmt::format("{}{}{}  {}", adapter.name, adapter.version.empty() ? "" : " ",
                         adapter.version, obstacle.empty() ? "ready" : obstacle));
  print_line("  " + adapter.file.string());
  for (const PlannerInfo& planner : adapter.planners) {
    print_planner(planner, obstacle);
  }
}

int adapters(const Arguments& arguments) {
  const std::vector<AdapterInfo> all = list_adapters(arguments.plugin_dirs());
  Value::Array described;
  for (const AdapterInfo& adapter : all) {
    if (arguments.has("json")) {
      described.push_back(adapter.to_value());
    } else {
      fmt::print("{}", &adapter == &all.front() ? "" : "\n");
      print_adapter(adapter);
    }
  }
  if (arguments.has("json")) {
    fmt::print("{}\n", Value(described).json());
  }
  return done;
}

}  // namespace

Command adapters_command() {
  return {.name = "adapters",
          .operands = "",
          .summary = "List the adapters and their planners, and say why any cannot run here",
          .example = "opbench adapters --plugin-dir my-plugins",
          .options = {plugin_dir_option, json_option},
          .execute = adapters};
}

}  // namespace opbench::driver
