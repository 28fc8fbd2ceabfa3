#include "adapters/catalog.hpp"
#include "data/hash.hpp"
#include "execution/local_jobs.hpp"
#include "families/family_catalog.hpp"
#include "families/modules.hpp"
#include "process/append_file.hpp"
#include "process/scratch.hpp"
#include "requests/identity.hpp"
#include "suite/suite_schema.hpp"

#include <opbench/conformance.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace opbench {
namespace {

namespace fs = std::filesystem;
using Result = PluginCheck::Result;

constexpr double brief_s = 0.5;
constexpr double grace_s = 2;

std::string account_of(const Row& row) {
  const std::string& detail = row.error.empty() ? row.note : row.error;
  return fmt::format("the outcome was {}{}{}", to_string(row.outcome), detail.empty() ? "" : ": ",
                     detail);
}

bool claims(const Readiness& readiness, const char* claim) {
  return std::ranges::count(readiness.claims, claim) != 0;
}

bool is_family_module(const fs::path& file) {
  return file.parent_path().filename() == families_folder && file.extension() == ".so";
}

PluginDirs folders_for(const fs::path& file, const ConformanceOptions& options) {
  PluginDirs folders = options.plugin_dirs;
  folders.insert(folders.begin(),
                 (is_family_module(file) ? file.parent_path() : file).parent_path());
  return folders;
}

class Examination {
 public:
  Examination(const fs::path& file, const ConformanceOptions& options)
      : file_(file),
        options_(options),
        runner_{.plugin_dirs = folders_for(file, options),
                .families = options.families,
                .stop = options.stop} {}

  void examine_family() {
    const auto passes = [&](const char* check, const auto& action) {
      try {
        action();
        return judge({}, check, true, "");
      } catch (const std::exception& error) {
        return judge({}, check, false, error.what());
      }
    };
    const std::string name = file_.stem();
    if (!passes("loads", [&] {
          FamilyProcess({}, tick_).load(file_);
          families_.load(name);
        })) {
      return;
    }
    passes("keys", [&] {
      const Value keys = families_.load(name)->group_keys();
      if (keys.members().empty()) {
        throw InputError("group_keys() gives no key, so no suite can ask for this family");
      }
      if (keys != families_.describe(name).group_keys) {
        throw InputError(name + ".json does not have the keys that group_keys() gives");
      }
      schema_with_families(families_);
    });
    const Samples& samples = samples_of(name);
    if (samples.easy.instance.empty()) {
      return note({"", "samples", Result::not_checked, "it has no samples to try planners on"});
    }
    passes("samples", [&] {
      Judge validator(runner_, tick_);
      for (const Problem* sample :
           {&samples.easy, &samples.tempting, &samples.unsolvable, &samples.endless}) {
        if (!sample->instance.empty()) {
          validator.open(located(*sample, folder_.path()));
          if (const auto obstacle = validator.obstacle()) {
            throw InputError(fmt::format("on {}, {}", sample->instance, obstacle->reason));
          }
        }
      }
    });
  }

  void examine_adapter() {
    Catalog catalog(runner_.plugin_dirs, file_.parent_path(), slot_.worker, hashes_);
    const AdapterInfo& adapter = catalog.describe(file_.stem());
    if (adapter.file != file_) {
      throw InputError(file_, 0, "is hidden by " + adapter.file.string());
    }
    judge({}, "loads", adapter.obstacle.empty() && !adapter.planners.empty(),
          adapter.obstacle.empty() ? "it lists no planner" : adapter.obstacle);
    std::vector<std::string> names;
    std::ranges::transform(adapter.planners, std::back_inserter(names), &PlannerInfo::name);
    for (const std::string& wanted : options_.planners) {
      if (adapter.obstacle.empty() && std::ranges::count(names, wanted) == 0) {
        throw InputError("there is no planner " + quote(wanted) + suggest(wanted, names));
      }
    }
    for (const PlannerInfo& planner : adapter.planners) {
      if (!options_.planners.empty() && std::ranges::count(options_.planners, planner.name) == 0) {
        continue;
      }
      for (const std::string& heuristic :
           planner.heuristics.empty() ? std::vector<std::string>(1) : planner.heuristics) {
        examine(catalog, {.adapter = adapter.name, .planner = planner.name, .heuristic = heuristic},
                planner.family);
      }
    }
  }

  std::vector<PluginCheck> checks;

 private:
  void note(PluginCheck check) {
    if (options_.progress) {
      options_.progress(check);
    }
    checks.push_back(std::move(check));
  }

  bool judge(const Configuration& configuration, const char* check, bool passed,
             const std::string& complaint) {
    note({configuration.planner.empty() ? "" : configuration.label(), check,
          passed ? Result::passed : Result::failed, passed ? "" : complaint});
    return passed;
  }

  // With their files on disk, as a planner needs them.
  const Samples& samples_of(const std::string& name) {
    const auto [entry, is_new] = samples_.try_emplace(name);
    if (!is_new) {
      return entry->second;
    }
    Samples samples = families_.load(name)->samples();
    for (Problem* problem :
         {&samples.easy, &samples.tempting, &samples.unsolvable, &samples.endless}) {
      problem->family = name;
      for (ProblemFile& file : problem->files) {
        file.hash = hash_content(*file.generated);
        const fs::path path = folder_.path() / file.stored_path();
        fs::create_directories(path.parent_path());
        if (!fs::exists(path)) {
          AppendFile(path).append(*file.generated);
        }
      }
      problem->hash = problem_hash(*problem);
    }
    return entry->second = std::move(samples);
  }

  Finished run(const Configuration& configuration, const Readiness& readiness,
               const Problem& problem, double timeout_s) {
    stop_if_asked(runner_);
    // The executor tells problems apart by their addresses, so each is kept.
    const Request& request =
        requests_.emplace_back(Request{.problem = std::make_shared<const Problem>(problem),
                                       .entry = std::make_shared<const PlannerEntry>(
                                           PlannerEntry{configuration, {timeout_s, grace_s}}),
                                       .seed = 7});
    return executor_.execute(request, readiness, std::nullopt);
  }

  void examine(Catalog& catalog, const Configuration& configuration, const std::string& family) {
    const auto pass_over = [&](const std::string& why) {
      note({configuration.label(), "probe", Result::not_checked, why});
    };
    if (family.empty()) {
      return pass_over("it takes any family, so only a suite can say what to try");
    }
    if (const std::string& obstacle = families_.describe(family).obstacle; !obstacle.empty()) {
      judge(configuration, "probe", false, obstacle);
      return;
    }
    const Samples& samples = samples_of(family);
    if (samples.easy.instance.empty()) {
      return pass_over("its family has no samples");
    }
    Readiness readiness;
    try {
      readiness = catalog.probe({configuration}, samples.easy);
    } catch (const InputError& error) {
      return pass_over(std::string("it refuses its default configuration: ") + error.what());
    }
    if (readiness.obstacle && readiness.obstacle->outcome == Outcome::skipped) {
      return pass_over(readiness.obstacle->reason);
    }
    if (judge(configuration, "probe", !readiness.obstacle,
              readiness.obstacle ? readiness.obstacle->reason : "")) {
      examine_runs(configuration, readiness, samples);
    }
  }

  void examine_runs(const Configuration& configuration, const Readiness& readiness,
                    const Samples& samples) {
    const auto attempt = [&](const Problem& problem, double timeout_s) {
      return run(configuration, readiness, problem, std::max(timeout_s, readiness.least_timeout_s));
    };
    const Finished first = attempt(samples.easy, options_.timeout_s);
    const bool miscounts =
        first.row.claimed_cost && first.row.note.find("it claimed cost") != std::string::npos;
    if (!judge(configuration, "solves",
               first.row.outcome == Outcome::solved && !miscounts && !first.row.claimed_unsolvable,
               fmt::format("on {}, {}", samples.easy.instance, account_of(first.row)))) {
      return;
    }

    if (claims(readiness, "nondeterministic") || claims(readiness, "anytime")) {
      note({configuration.label(), "seed", Result::not_checked,
            "it claims to be anytime or nondeterministic"});
    } else {
      const Finished second = attempt(samples.easy, options_.timeout_s);
      judge(configuration, "seed",
            second.solution == first.solution ||
                (second.row.cost == first.row.cost && !readiness.program_hash.empty()),
            "one seed gave two different solutions; draw random numbers from the request's seed, "
            "or claim to be nondeterministic");
    }

    if (claims(readiness, "optimal") && !samples.tempting.instance.empty()) {
      const Row row = attempt(samples.tempting, options_.timeout_s).row;
      judge(configuration, "optimal", row.cost && *row.cost <= samples.tempting_optimum,
            fmt::format("it claims to be optimal, but on {}, whose optimum is {}, {}",
                        samples.tempting.instance, samples.tempting_optimum,
                        row.cost ? fmt::format("it cost {}", *row.cost) : account_of(row)));
    }

    if (samples.unsolvable.instance.empty() || samples.endless.instance.empty()) {
      return note({configuration.label(), "stops", Result::not_checked,
                   "its family has no samples without a solution"});
    }
    const auto gave_up = [](const Row& row) {
      return row.outcome == Outcome::unsolved || row.outcome == Outcome::timeout;
    };
    const Row hopeless = attempt(samples.unsolvable, brief_s).row;
    judge(configuration, "unsolvable", gave_up(hopeless),
          fmt::format("on {}, which has no solution, it must end without one, but {}",
                      samples.unsolvable.instance, account_of(hopeless)));

    const Row endless = attempt(samples.endless, brief_s).row;
    const bool ignored =
        std::max(endless.wall_time_s, hopeless.wall_time_s) >= endless.budget.timeout_s + grace_s;
    judge(configuration, "stops", gave_up(endless) && !ignored,
          ignored ? fmt::format("it was still running {} s after its budget, and was killed; ask "
                                "should_stop() in every long loop",
                                grace_s)
                  : fmt::format("on {}, {}", samples.endless.instance, account_of(endless)));
  }

  fs::path file_;
  const ConformanceOptions& options_;
  RunnerOptions runner_;
  FamilyCatalog families_{runner_.families, runner_.plugin_dirs};
  Tick tick_ = [this] { stop_if_asked(runner_); };
  ScratchFolder folder_;
  FileHashes hashes_;
  JobSlot slot_{runner_, tick_};
  Executor executor_{"check", folder_.path(), slot_};
  std::map<std::string, Samples> samples_;
  std::vector<Request> requests_;
};

}  // namespace

std::vector<PluginCheck> check_plugin(const fs::path& file, const ConformanceOptions& options) {
  if (!fs::exists(file) || (file.extension() != ".so" && file.extension() != ".yaml")) {
    throw InputError(file, 0,
                     fs::exists(file) ? "is neither NAME.so nor NAME.yaml" : "does not exist");
  }
  const fs::path whole = fs::absolute(file).lexically_normal();
  Examination examination(whole, options);
  unless_stopped([&] {
    is_family_module(whole) ? examination.examine_family() : examination.examine_adapter();
  });
  return std::move(examination.checks);
}

}  // namespace opbench
