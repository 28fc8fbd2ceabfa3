// The commands `run` and `resume`.
#include "command.hpp"
#include "interruption.hpp"
#include "progress.hpp"
#include "terminal.hpp"

#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <fmt/core.h>

#include <functional>

namespace opbench::driver {
namespace {

const Option fail_on_option{
    "fail-on", "OUTCOMES",
    "exit 1 if a row has one of these outcomes, apart by commas, or 'none' (default: invalid)"};
const Option quiet_option{"quiet,q", "", "show no progress"};

std::vector<Outcome> failing_outcomes(const Arguments& arguments) {
  if (!arguments.has("fail-on")) {
    return {Outcome::invalid};
  }
  std::vector<std::string> known{"none"};
  for (const Outcome outcome : all_outcomes) {
    known.emplace_back(to_string(outcome));
  }
  std::vector<Outcome> outcomes;
  for (const std::string& list : arguments.all("fail-on")) {
    for (const std::string_view name : split(list, ", ")) {
      if (const auto outcome = parse_outcome(name)) {
        outcomes.push_back(*outcome);
      } else if (name != "none") {
        throw InputError("--fail-on: there is no outcome " + quote(name) + suggest(name, known));
      }
    }
  }
  return outcomes;
}

std::map<std::string, std::string> replaced_adapters(const Arguments& arguments) {
  std::map<std::string, std::string> replacements;
  for (const std::string& given : arguments.all("adapter")) {
    const std::vector<std::string_view> names = split(given, "=");
    if (names.size() != 2 || !replacements.emplace(names[0], names[1]).second) {
      throw InputError("--adapter takes OLD=NEW, once for each OLD, not " + quote(given));
    }
  }
  return replacements;
}

void print_summary(const SweepStatus& status, bool json) {
  if (json) {
    Value outcomes;
    for (const Outcome outcome : all_outcomes) {
      outcomes.set(to_string(outcome), status.outcomes[outcome]);
    }
    const Value summary = Value::Object{{"sweep", status.folder.string()},
                                        {"requests", status.requests},
                                        {"rows", status.outcomes.total()},
                                        {"outcomes", outcomes}};
    fmt::print("{}\n", summary.json());
  } else if (!status.folder.empty()) {
    fmt::print("{} of {} runs{}{}\n{}\n", status.outcomes.total(), status.requests,
               status.outcomes.total() == 0 ? "" : ": ",
               describe(status.outcomes, wants_colour(stdout)), printable(status.folder.string()));
  }
  std::fflush(stdout);
}

int exit_code(const SweepStatus& status, const std::vector<Outcome>& failing) {
  if (!status.any_planner_ran()) {
    fmt::print(stderr, "opbench: every row is error, skipped or not-installed\n");
    return check_failed;
  }
  for (const Outcome outcome : failing) {
    if (status.outcomes[outcome] != 0) {
      fmt::print(stderr, "opbench: failing on {} {}\n", status.outcomes[outcome],
                 to_string(outcome));
      return check_failed;
    }
  }
  return done;
}

// What `run` and `resume` have in common: progress, interruption, the summary and the exit code.
int follow(const Arguments& arguments, const std::function<SweepStatus(const Runner&)>& sweep) {
  const std::vector<Outcome> failing = failing_outcomes(arguments);
  const Interruption interruption;
  auto progress = arguments.has("quiet") ? nullptr : make_progress();
  const SweepStatus status = sweep(Runner({.plugin_dirs = arguments.plugin_dirs(),
                                           .sink = progress.get(),
                                           .stop = interruption.token()}));
  progress.reset();
  print_summary(status, arguments.has("json"));
  if (status.complete()) {
    return exit_code(status, failing);
  }
  fmt::print(stderr, "opbench: interrupted{}\n",
             status.folder.empty() ? "" : "; `opbench resume` finishes the sweep");
  return interrupted + interruption.signal();
}

int dry_run(const Arguments& arguments, const RequestList& list, std::optional<std::size_t> limit) {
  failing_outcomes(arguments);
  Runner({.plugin_dirs = arguments.plugin_dirs()}).check(list);
  const std::vector<bool> skipped = past_limit(list, limit);
  for (std::size_t i = 0; i < list.requests.size(); ++i) {
    const Request& request = list.requests[i];
    fmt::print("{}\n",
               arguments.has("json")
                   ? request.json()
                   : printable(fmt::format(
                         "{}  {}  {}  seed {}  repetition {}{}", request.run_id,
                         request.problem->instance, request.contender->configuration.label(),
                         request.seed, request.repetition, skipped[i] ? "  (past --limit)" : "")));
  }
  if (!arguments.has("json")) {
    fmt::print("{} requests\n", list.requests.size());
  }
  return done;
}

int run(const Arguments& arguments) {
  // Among the results, a few repeated runs would pass for the suite's latest sweep.
  const bool repeats = arguments.has("only");
  const SweepOptions options{
      .output = arguments.text("out").value_or(repeats ? "repeats" : "results"),
      .limit = arguments.natural("limit")};
  if (repeats && arguments.has("adapter")) {
    throw InputError("--only repeats a run as it was stored, so --adapter cannot go with it");
  }
  const RequestList list = repeats ? stored_requests(arguments.operands[0], arguments.all("only"))
                                   : expand(Suite::read(arguments.operands[0]),
                                            {.adapters = replaced_adapters(arguments)});
  if (arguments.has("dry-run") || !arguments.has("quiet")) {
    for (const LeftOut& combination : list.left_out) {
      fmt::print(stderr, "left out: {}\n",
                 printable(combination.instance + ": " + combination.reason));
    }
  }
  if (arguments.has("dry-run")) {
    return dry_run(arguments, list, options.limit);
  }
  return follow(arguments, [&](const Runner& runner) { return runner.run(list, options); });
}

int resume(const Arguments& arguments) {
  return follow(arguments,
                [&](const Runner& runner) { return runner.resume(arguments.operands[0]); });
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .operands = "SUITE",
      .min_operands = 1,
      .max_operands = 1,
      .summary =
          "Run a suite into a new sweep\n"
          "The last line of the output is the sweep's folder, DIR/<suite>/<UTC stamp>.",
      .example = "opbench run examples/mapf/suite.yaml -o results",
      .options =
          {{"out,o", "DIR", "the results folder (default: results)"},
           {"dry-run", "", "check the suite and list its requests; run nothing"},
           {"limit", "N", "run the first N requests of each group; the rest are `skipped`"},
           {"adapter", "OLD=NEW", "use adapter NEW where the suite says OLD; repeatable"},
           {"only", "RUN_ID",
            "SUITE is a sweep: run this request of it again, by default into repeats/; repeatable"},
           fail_on_option,
           plugin_dir_option,
           quiet_option,
           json_option},
      .execute = run};
}

Command resume_command() {
  return {.name = "resume",
          .operands = "SWEEP",
          .min_operands = 1,
          .max_operands = 1,
          .summary = "Finish a sweep that was interrupted",
          .example = "opbench resume results/mapf-example/20270102T072558.123Z",
          .options = {fail_on_option, plugin_dir_option, quiet_option, json_option},
          .execute = resume};
}

}  // namespace opbench::driver
