// opbench-task SWEEP SUBMISSION TASK VALIDATOR_S VALIDATOR_MB [PLUGIN_DIR...]: runs one task's
// share of a sweep. It handles no signal: when Slurm ends it, the worker sees that and cleans up,
// and what has no row is pending.
#include "cluster/task_files.hpp"
#include "execution/local_jobs.hpp"
#include "results/relocation.hpp"

#include <opbench/text.hpp>

#include <cstdio>

namespace opbench {
namespace {

// Slurm signals a job's processes one after another, so a planner may die just before this process
// does. A row is only stored once this process has outlived its run by a while.
constexpr double settle_s = 1;

void run_task(const std::filesystem::path& sweep, const TaskFiles& files,
              const RunnerOptions& options) {
  if (!std::filesystem::exists(sweep / files.requests())) {
    std::fputs(
        "opbench: this task has nothing to run: either `opbench resume` has already closed it, or "
        "this node cannot see the sweep's folder\n",
        stderr);
    return;
  }
  const Manifest manifest = read_manifest(manifest_of(sweep));
  StoredSweep share{{manifest.suite, RequestReader().read(sweep / files.requests()), {}}, {}};
  relocate(share, sweep, {});
  const RequestList& list = share.list;
  JobSlot slot(options, [] {});
  const ProbedEntries probed(list, options.plugin_dirs, slot.worker);
  probed.require_unchanged(manifest.settings.fingerprints, sweep,
                           ProbedEntries::Compare::plugins_only);
  Recorder recorder(sweep, files.results(), list.requests, probed, nullptr, settle_s);
  run_here({list, probed, slot, recorder, options, {}, manifest.settings.build}, 1);
  recorder.finish();
}

}  // namespace
}  // namespace opbench

int main(int argc, char** argv) try {
  if (argc < 6) {
    std::fputs("opbench's Slurm jobs start this program themselves\n", stderr);
    return 2;
  }
  using namespace opbench;
  const RunnerOptions options{.plugin_dirs = {argv + 6, argv + argc},
                              .validator_limits = {parse_number<double>(argv[4]).value(),
                                                   parse_number<std::uint64_t>(argv[5]).value()}};
  unless_stopped([&] { run_task(argv[1], {argv[2], argv[3]}, options); });
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "opbench: %s\n", error.what());
  return 3;
}
