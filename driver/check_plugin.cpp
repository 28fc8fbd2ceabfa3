#include "command.hpp"
#include "interruption.hpp"

#include <opbench/conformance.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace opbench::driver {
namespace {

const char* to_string(Finding::Result result) {
  constexpr std::array words{"passed", "FAILED", "not checked"};
  return words[static_cast<std::size_t>(result)];
}

void print_line(const Finding& finding) {
  fmt::print("{}\n",
             printable(fmt::format(
                 "{:12}{:11}{}{}{}", to_string(finding.result), finding.check, finding.planner,
                 finding.planner.empty() || finding.detail.empty() ? "" : ": ", finding.detail)));
  std::fflush(stdout);
}

int check(const Arguments& arguments) {
  const Interruption interruption;
  ConformanceOptions options{.planners = arguments.all("planner"), .stop = interruption.token()};
  if (const auto given = arguments.text("timeout")) {
    options.timeout_s = parse_number<double>(*given).value_or(0);
    if (!(options.timeout_s > 0)) {
      throw InputError("--timeout takes a number of seconds, not " + quote(*given));
    }
  }
  if (!arguments.has("json")) {
    options.progress = print_line;
  }
  const std::vector<Finding> findings = check_plugin(arguments.operands[0], options);
  const auto count = [&](Finding::Result result) {
    return std::ranges::count(findings, result, &Finding::result);
  };
  if (arguments.has("json")) {
    Value::Array all;
    for (const Finding& finding : findings) {
      all.emplace_back(Value::Object{{"planner", finding.planner},
                                     {"check", finding.check},
                                     {"result", lower_case(to_string(finding.result))},
                                     {"detail", finding.detail}});
    }
    fmt::print("{}\n", Value(all).json());
  } else {
    fmt::print("checks: {} passed, {} failed, {} not made\n", count(Finding::Result::passed),
               count(Finding::Result::failed), count(Finding::Result::not_checked));
  }
  if (interruption.signal() != 0) {
    return interrupted + interruption.signal();
  }
  return count(Finding::Result::failed) == 0 ? done : check_failed;
}

}  // namespace

Command check_plugin_command() {
  return {.name = "check-plugin",
          .operands = "FILE",
          .min_operands = 1,
          .max_operands = 1,
          .summary =
              "Try a plugin or an adapter file on tiny problems, and explain what is wrong\n"
              "It checks loading, the probe, a valid solution, the same result for the same seed, "
              "any claim of\n"
              "optimality, an unsolvable problem, and stopping when asked.",
          .example = "opbench check-plugin build/mine.so",
          .options = {{"planner", "NAME", "check only this planner; repeatable"},
                      {"timeout", "SECONDS", "the budget for a tiny problem (default: 3)"},
                      json_option},
          .execute = check};
}

}  // namespace opbench::driver
