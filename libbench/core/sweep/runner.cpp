#include "cluster/submissions.hpp"
#include "execution/local_jobs.hpp"
#include "execution/reuse.hpp"
#include "process/scratch.hpp"
#include "requests/identity.hpp"
#include "requests/shards.hpp"
#include "results/relocation.hpp"
#include "results/stored_sweep.hpp"
#include "suite/group_problems.hpp"
#include "suite/planner_entries.hpp"

#include <opbench/runner.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace opbench {
namespace {

namespace fs = std::filesystem;

Tick stoppable(const RunnerOptions& options) {
  return [&options] { stop_if_asked(options); };
}

// Refuses jobs that cannot work, before anything is written.
void require_workable_jobs(const RequestList& list, const SweepSettings& settings,
                           const RunnerOptions& options) {
  if (settings.jobs == 0) {
    throw InputError("the number of jobs must be at least 1");
  }
  if (settings.slurm && settings.jobs > 1) {
    throw InputError(
        "parallel jobs cannot be combined with Slurm, where each task makes one run at a time");
  }
  if (settings.slurm && (settings.slurm->runs_per_task == 0 || settings.slurm->max_running == 0)) {
    throw InputError("the runs in a task, and the tasks that run at once, must be at least 1");
  }
  if (settings.slurm && !options.families.empty()) {
    throw InputError(
        "a family that is linked into your program cannot run in Slurm tasks; build it as a "
        "module");
  }
  if (!settings.slurm) {
    require_room_for_jobs(settings.jobs, list.requests);
  }
}

/// Visits each problem of a list once, with the first request for it.
template <class Visit>
void for_each_problem(const RequestList& list, const Visit& visit) {
  std::unordered_set<const Problem*> seen;
  const Problem* last = nullptr;
  for (const Request& request : list.requests) {
    if (std::exchange(last, request.problem.get()) != request.problem.get() &&
        seen.insert(last).second) {
      visit(request);
    }
  }
}

/// Generated files are checked only if they are in a `sweep` already.
void require_unchanged_problems(const RequestList& list, const fs::path& sweep = {}) {
  FileHashes hashes;
  for_each_problem(list, [&](const Request& request) {
    for (const ProblemFile& file : request.problem->files) {
      if (!file.generated && !fs::exists(file.path)) {
        throw InputError(file.path, 0,
                         "no longer exists, and no copy was found near the sweep; use --problems "
                         "DIR to say where it is now");
      }
      if (!file.generated || !sweep.empty()) {
        require_unchanged(hashes, file.generated ? sweep / file.stored_path() : file.path,
                          file.hash);
      }
    }
  });
}

Dealer dealer_of(const RequestList& list, Shard shard) {
  if (shard.index < 1 || shard.index > shard.count || shard.count > max_requests) {
    throw InputError("a shard must be given as I/N, with I from 1 to N");
  }
  std::vector<std::size_t> all(list.requests.size());
  std::iota(all.begin(), all.end(), 0);
  return {list.requests, std::move(all), is_interleaved(list.origin["document"])};
}

/// What outlives the steps of a sweep, since the last rows are stored after them.
struct Recording {
  std::optional<ProbedEntries> probed;
  std::optional<Recorder> recorder;
};

// Runs `steps`, and returns the status. A request to stop only leaves it incomplete.
template <class Steps>
SweepStatus until_stopped(std::size_t requests, const Steps& steps) {
  Recording recording;
  std::size_t submitted = 0;
  unless_stopped([&] { submitted = steps(recording.probed, recording.recorder); });
  SweepStatus status{.folder = {}, .requests = requests, .outcomes = {}};
  if (recording.recorder) {
    recording.recorder->finish();
    status = recording.recorder->status();
  }
  status.submitted = submitted;
  return status;
}

// Returns how many runs are left in a cluster's hands.
std::size_t run_pending(const OpenSweep& sweep, const SweepSettings& settings) {
  if (settings.reuse) {
    reuse_rows(sweep, settings);
  }
  sweep.recorder.begin();
  Submissions submissions(sweep);
  submissions.collect();
  if (!settings.slurm) {
    if (submissions.runs_in_hand() != 0) {
      throw InputError(sweep.recorder.status().folder, 0,
                       "Slurm is still running tasks of this sweep");
    }
    run_here(sweep, settings.jobs);
    return 0;
  }
  record_skipped(sweep);
  submissions.submit(settings);
  if (sweep.options.wait_for_slurm) {
    submissions.wait();
  }
  return submissions.runs_in_hand();
}

// What the host says now stands before what the sweep began with.
SweepSettings updated(SweepSettings settings, const RunnerOptions& options,
                      const ResumeOptions& resume) {
  settings.plugin_dirs.insert(settings.plugin_dirs.begin(), options.plugin_dirs.begin(),
                              options.plugin_dirs.end());
  settings.jobs = options.jobs.value_or(options.slurm ? 1 : settings.jobs);
  if (options.slurm && settings.slurm) {
    // For sbatch, the later of two arguments counts.
    std::vector<std::string>& arguments = settings.slurm->arguments;
    arguments.insert(arguments.end(), options.slurm->arguments.begin(),
                     options.slurm->arguments.end());
    settings.slurm->runs_per_task =
        options.slurm->runs_per_task ? options.slurm->runs_per_task : settings.slurm->runs_per_task;
    settings.slurm->max_running =
        options.slurm->max_running ? options.slurm->max_running : settings.slurm->max_running;
  } else if (options.slurm || resume.local) {
    settings.slurm = options.slurm;
  }
  if (std::ranges::count(resume.redo, Outcome::skipped) != 0) {
    settings.limit.reset();
  }
  if (!resume.redo.empty() || resume.output) {
    settings.reuse.reset();
  }
  return settings;
}

}  // namespace

std::vector<bool> past_limit(const RequestList& list, std::optional<std::size_t> limit) {
  std::unordered_map<std::uint32_t, std::size_t> seen_in_group;
  std::vector<bool> skipped;
  skipped.reserve(list.requests.size());
  for (const Request& request : list.requests) {
    skipped.push_back(limit && ++seen_in_group[request.entry->group] > *limit);
  }
  return skipped;
}

RequestList shard_of(const RequestList& list, Shard shard) {
  RequestList share{list.suite, {}, list.left_out};
  for (const std::size_t position : dealer_of(list, shard).share(shard.index - 1, shard.count)) {
    share.requests.push_back(list.requests[position]);
  }
  return share;
}

double worst_case_s(const RequestList& list, std::optional<std::size_t> limit) {
  const std::vector<bool> skipped = past_limit(list, limit);
  double total_s = 0;
  for (std::size_t position = 0; position < skipped.size(); ++position) {
    const Budget& budget = list.requests[position].entry->budget;
    total_s += skipped[position] ? 0 : wall_limit_s(budget) + budget.grace_s;
  }
  return total_s;
}

std::vector<std::string> Runner::check_problems(const RequestList& list) const {
  std::vector<std::string> faults;
  unless_stopped([&] {
    const ScratchFolder folder;
    write_problems(folder.path(), list, {});
    Judge judge(options_, stoppable(options_));
    for_each_problem(list, [&](const Request& request) {
      stop_if_asked(options_);
      judge.open(located(*request.problem, folder.path()));
      const Judge::Second second =
          request.entry->validator.is_null() ? Judge::Second() : SecondOpinion();
      if (const auto obstacle = judge.obstacle(second)) {
        faults.push_back(request.problem->instance + ": " + obstacle->reason);
      }
    });
  });
  return faults;
}

void Runner::check(const RequestList& list) const {
  unless_stopped([&] {
    WorkerClient worker(stoppable(options_));
    const ProbedEntries probed(list, options_.plugin_dirs, worker);
  });
}

SweepStatus Runner::run(const RequestList& list, const SweepOptions& options) const {
  SweepSettings settings{.limit = options.limit,
                         .plugin_dirs = options_.plugin_dirs,
                         .jobs = options_.jobs.value_or(1),
                         .slurm = options_.slurm,
                         .build = options.build,
                         .interleaved = is_interleaved(list.origin["document"]),
                         .adapters = list.origin["adapters"],
                         .command_line = options.command_line};
  if (!options.reuse.empty()) {
    settings.reuse = sweeps_to_reuse(options.reuse, options.output);
  }
  // A list that was not expanded just now comes from a stored sweep, whose problems may have
  // changed.
  if (list.origin["document"].is_null()) {
    require_unchanged_problems(list);
  }
  const RequestList shard = options.shard ? shard_of(list, *options.shard) : RequestList();
  const RequestList& own = options.shard ? shard : list;
  if (options.shard) {
    settings.shard = {*options.shard, list.requests.size(), requests_hash(list.requests),
                      list.origin};
    if (const Dealer dealer = dealer_of(list, *options.shard); !dealer.deals_singly()) {
      settings.shard->positions = dealer.share(options.shard->index - 1, options.shard->count);
    }
  }
  require_workable_jobs(list, settings, options_);
  return until_stopped(own.requests.size(), [&](std::optional<ProbedEntries>& probed,
                                                std::optional<Recorder>& recorder) {
    JobSlot slot(options_, stoppable(options_));
    if (settings.jobs == 1 && !settings.slurm && !own.requests.empty()) {
      slot.judge.start_early(own.requests.front().problem->family);
    }
    probed.emplace(list, settings.plugin_dirs, slot.worker);
    settings.fingerprints = probed->fingerprints();
    const fs::path folder = store_sweep(options.output, own, settings);
    recorder.emplace(folder, files_of_sweep(folder), own.requests, *probed, options_.sink);
    return run_pending({own, *probed, slot, *recorder, options_, settings.limit, settings.build},
                       settings);
  });
}

SweepStatus Runner::resume(const fs::path& sweep, const ResumeOptions& options) const {
  StoredSweep stored = read_sweep(sweep);
  relocate(stored, sweep, options_.problem_dirs);
  const RequestList& list = stored.list;
  SweepSettings settings = updated(stored.settings, options_, options);
  require_workable_jobs(list, settings, options_);
  return until_stopped(list.requests.size(), [&](std::optional<ProbedEntries>& probed,
                                                 std::optional<Recorder>& recorder) {
    require_unchanged_problems(list, sweep);
    RunnerOptions running = options_;
    running.plugin_dirs = settings.plugin_dirs;
    JobSlot slot(running, stoppable(options_));
    probed.emplace(list, settings.plugin_dirs, slot.worker);
    if (options.redo.empty() && !options.output) {
      probed->require_unchanged(settings.fingerprints, sweep, ProbedEntries::Compare::everything);
      recorder.emplace(sweep, files_of_sweep(sweep), list.requests, *probed, options_.sink);
    } else {
      settings.fingerprints = probed->fingerprints();
      const fs::path output =
          options.output.value_or(fs::canonical(sweep).parent_path().parent_path());
      const fs::path folder = store_sweep(output, list, settings, {sweep});
      recorder.emplace(folder, files_of_sweep(folder), list.requests, *probed, options_.sink);
      recorder->import(sweep, [&](const RowLine& line) {
        // A run that was skipped after a failure is decided again, as that failure may be redone.
        return std::ranges::count(options.redo, line.outcome) == 0 &&
               line.members["after_failure"].empty();
      });
    }
    return run_pending({list, *probed, slot, *recorder, running, settings.limit, settings.build},
                       settings);
  });
}

}  // namespace opbench
