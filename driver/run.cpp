// The commands `run`, `resume` and `rerun`.
#include "command.hpp"
#include "interruption.hpp"
#include "inventory.hpp"
#include "progress.hpp"
#include "terminal.hpp"

#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <fmt/core.h>

#include <functional>

namespace opbench::driver {
namespace {

std::vector<Outcome> outcomes_of(const Arguments& arguments, const std::string& option) {
  std::vector<std::string> known{"none"};
  for (const Outcome outcome : all_outcomes) {
    known.emplace_back(to_string(outcome));
  }
  std::vector<Outcome> outcomes;
  for (const std::string& list : arguments.all(option)) {
    for (const std::string_view name : split(list, ", ")) {
      if (const auto outcome = parse_outcome(name)) {
        outcomes.push_back(*outcome);
      } else if (name != "none") {
        throw InputError(fmt::format("--{}: there is no outcome {}{}", option, quote(name),
                                     suggest(name, known)));
      }
    }
  }
  return outcomes;
}

std::vector<Outcome> failing_outcomes(const Arguments& arguments) {
  return arguments.has("fail-on") ? outcomes_of(arguments, "fail-on")
                                  : std::vector{Outcome::invalid};
}

std::optional<Shard> chosen_shard(const Arguments& arguments) {
  const auto given = arguments.text("shard");
  if (!given) {
    return std::nullopt;
  }
  const std::size_t slash = std::min(given->find('/'), given->size());
  const auto number = [](const std::string& text) {
    return parse_number<std::size_t>(text).value_or(0);
  };
  return Shard{number(given->substr(0, slash)),
               number(given->substr(std::min(slash + 1, given->size())))};
}

// Any of Slurm's options implies --slurm.
std::optional<SlurmOptions> slurm_options(const Arguments& arguments) {
  SlurmOptions options{.runs_per_task = arguments.natural("runs-per-task")};
  for (const auto& [name, prefix] : {std::pair{"partition", "--partition="},
                                     {"account", "--account="},
                                     {"gpus", "--gres=gpu:"},
                                     {"sbatch", ""}}) {
    for (const std::string& value : arguments.all(name)) {
      options.arguments.push_back(prefix + value);
    }
  }
  if (options.runs_per_task == 0) {
    throw InputError("--runs-per-task must be at least 1");
  }
  const bool wanted = arguments.has("slurm") || !options.arguments.empty() || options.runs_per_task;
  return wanted ? std::optional(options) : std::nullopt;
}

std::vector<Option> with_shared_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"jobs,j", "N",
        "run N at once, each on a physical core of its own (default: 1, as neighbours disturb "
        "timings)"},
       {"slurm", "", "submit the runs to Slurm as a job array, and wait for them"},
       {"detach", "", "do not wait for Slurm; `resume` comes back to the sweep"},
       {"partition", "NAME", "Slurm's partition"},
       {"account", "NAME", "Slurm's account"},
       {"gpus", "N", "GPUs for each Slurm task, as N or TYPE:N"},
       {"sbatch", "ARGUMENT",
        "one more argument for sbatch, as in --sbatch=--exclusive; repeatable"},
       {"runs-per-task", "N", "runs in each Slurm task (default: as many as could take an hour)"},
       {"fail-on", "OUTCOMES",
        "exit 1 if a row has one of these outcomes, apart by commas, or 'none' (default: invalid)"},
       plugin_dir_option,
       {"quiet,q", "", "show no progress"},
       json_option});
  return own;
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

int exit_code(const SweepStatus& status, const std::vector<Outcome>& failing) {
  if (status.requests != 0 && !status.any_planner_ran()) {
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
                                           .stop = interruption.token(),
                                           .jobs = arguments.natural("jobs"),
                                           .slurm = slurm_options(arguments),
                                           .wait_for_slurm = !arguments.has("detach")}));
  progress.reset();
  print_summary(status, arguments.has("json"));
  if (status.complete()) {
    return exit_code(status, failing);
  }
  if (interruption.signal() == 0 && status.submitted != 0) {
    fmt::print(stderr, "{} runs are with Slurm; `opbench resume` waits for them\n",
               status.submitted);
    return done;
  }
  if (interruption.signal() == 0) {
    fmt::print(stderr,
               "opbench: Slurm's tasks have ended, and {} runs are pending; their logs are in the "
               "sweep's folder slurm, and `opbench resume` submits them again\n",
               status.requests - status.outcomes.total());
    return harness_failed;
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
    fmt::print("{}\n", arguments.has("json")
                           ? request.json()
                           : describe(request) + (skipped[i] ? "  (past --limit)" : ""));
  }
  if (!arguments.has("json")) {
    print_inventory(list);
    fmt::print("{} requests\n", list.requests.size());
  }
  return done;
}

int run(const Arguments& arguments) {
  const SweepOptions options{.output = arguments.text("out").value_or("results"),
                             .limit = arguments.natural("limit"),
                             .shard = chosen_shard(arguments)};
  if (arguments.has("detach") && !slurm_options(arguments)) {
    throw InputError("--detach needs --slurm");
  }
  const RequestList list =
      expand(Suite::read(arguments.operands[0]), {.adapters = replaced_adapters(arguments)});
  if (arguments.has("dry-run") || !arguments.has("quiet")) {
    for (const LeftOut& combination : list.left_out) {
      fmt::print(stderr, "left out: {}\n",
                 printable(combination.instance + ": " + combination.reason));
    }
  }
  if (arguments.has("dry-run")) {
    return dry_run(arguments, options.shard ? shard_of(list, *options.shard) : list, options.limit);
  }
  return follow(arguments, [&](const Runner& runner) { return runner.run(list, options); });
}

int resume(const Arguments& arguments) {
  ResumeOptions options{outcomes_of(arguments, "redo"), arguments.text("out"),
                        arguments.has("local")};
  if (options.output && !arguments.has("redo")) {
    throw InputError("--out is for the new sweep that --redo makes");
  }
  if (!options.output && arguments.has("redo")) {
    options.output = (std::filesystem::path(arguments.operands[0]) / "../..").lexically_normal();
  }
  return follow(arguments, [&](const Runner& runner) {
    return runner.resume(arguments.operands[0], options);
  });
}

int rerun(const Arguments& arguments) {
  RerunOptions changes{.planners = arguments.all("planner")};
  for (const std::string& given : arguments.all("set")) {
    const std::size_t equals = given.find('=');
    if (equals == std::string::npos) {
      throw InputError("--set takes OPTION=VALUE, not " + quote(given));
    }
    changes.options.set(given.substr(0, equals),
                        Value::parse_yaml({"--set", given.substr(equals + 1)}));
  }
  const RequestList list = frozen_requests(arguments.operands[0], changes);
  if (arguments.has("dry-run")) {
    return dry_run(arguments, list, {});
  }
  const SweepOptions options{.output = arguments.text("out").value_or("results")};
  return follow(arguments, [&](const Runner& runner) { return runner.run(list, options); });
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .operands = "SUITE",
          .min_operands = 1,
          .max_operands = 1,
          .summary =
              "Run a suite into a new sweep\n"
              "The last line of the output is the sweep's folder, DIR/<suite>/<UTC stamp>.",
          .example = "opbench run examples/mapf/suite.yaml -o results",
          .options = with_shared_options(
              {{"out,o", "DIR", "the results folder (default: results)"},
               {"dry-run", "", "check the suite and list its requests; run nothing"},
               {"limit", "N", "run the first N requests of each group; the rest are `skipped`"},
               {"adapter", "OLD=NEW", "use adapter NEW where the suite says OLD; repeatable"},

               {"shard", "I/N", "run only share I of N, from 1; `merge` joins them"}}),
          .execute = run};
}

Command resume_command() {
  return {.name = "resume",
          .operands = "SWEEP",
          .min_operands = 1,
          .max_operands = 1,
          .summary = "Finish a sweep that was interrupted",
          .example = "opbench resume results/mapf-example/20270102T072558.123Z",
          .options = with_shared_options(
              {{"redo", "OUTCOMES",
                "run the rows with these outcomes again, into a new sweep that has the others too"},
               {"out,o", "DIR", "the results folder for that sweep (default: the old one's)"},
               {"local", "", "finish it here, although it began on Slurm"}}),
          .execute = resume};
}

Command rerun_command() {
  return {.name = "rerun",
          .operands = "SWEEP",
          .min_operands = 1,
          .max_operands = 1,
          .summary =
              "Run a sweep's stored requests again, with other planner options\n"
              "The problems, seeds, budgets and stages stay as they are. It makes a new sweep.",
          .example = "opbench rerun results/motion-example/20270102T072558.123Z --set range=0.5",
          .options = with_shared_options(
              {{"set", "OPTION=VALUE", "give the planners this option; repeatable"},
               {"planner", "NAME", "only this planner's requests; repeatable"},
               {"out,o", "DIR", "the results folder (default: results)"},
               {"dry-run", "", "list the requests; run nothing"}}),
          .execute = rerun};
}

}  // namespace opbench::driver
