#include "adapters/probed_entries.hpp"
#include "execution/local_jobs.hpp"
#include "process/append_file.hpp"
#include "requests/identity.hpp"
#include "results/relocation.hpp"
#include "results/stored_sweep.hpp"
#include "results/sweep_writer.hpp"

#include <opbench/replay.hpp>

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace opbench {
namespace {

namespace fs = std::filesystem;

Request find_request(const StoredSweep& stored, const fs::path& sweep, const std::string& run_id) {
  const auto fits = [&](const Request& request) { return request.run_id.starts_with(run_id); };
  const auto count = std::ranges::count_if(stored.list.requests, fits);
  if (count != 1) {
    throw InputError(sweep, 0,
                     fmt::format("has {} runs whose id starts with {}", count, quote(run_id)));
  }
  return *std::ranges::find_if(stored.list.requests, fits);
}

// The problem as its files are today.
Problem problem_today(const Problem& recorded, const fs::path& sweep,
                      std::vector<std::string>& differences) {
  Problem problem = located(recorded, sweep);
  FileHashes hashes;
  for (ProblemFile& file : problem.files) {
    if (hashes(file.path) != file.hash) {
      differences.push_back("the problem differs: " + file.path.string() + " has changed");
    }
    file = {.role = file.role, .path = file.path, .hash = hashes(file.path)};
  }
  problem.hash = problem_hash(problem);
  return problem;
}

void add_differences(const Row& recorded, const Row& row, std::vector<std::string>& differences) {
  const auto compare = [&](const char* what, const std::string& before, const std::string& now) {
    if (before != now) {
      differences.push_back(fmt::format("the {} differs: it was {}, and is {}", what,
                                        before.empty() ? "none" : before,
                                        now.empty() ? "none" : now));
    }
  };
  const auto cost = [](const Row& of) { return of.cost ? Value(*of.cost).json() : ""; };
  compare("plugin", recorded.plugin_hash, row.plugin_hash);
  compare("program", recorded.program_hash, row.program_hash);
  compare("outcome", std::string(to_string(recorded.outcome)), std::string(to_string(row.outcome)));
  compare("cost", cost(recorded), cost(row));
}

fs::path folder_to_keep(const fs::path& given, const fs::path& sweep) {
  fs::path folder = fs::weakly_canonical(fs::absolute(given));
  if (*folder.lexically_relative(fs::canonical(sweep)).begin() != "..") {
    throw InputError(given, 0, "is inside the sweep, which a replay never changes");
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError(given, 0, "must be a new or empty folder");
  }
  fs::create_directories(folder);
  return folder;
}

// A pipe that the worker copies the planner's output into.
class Echo {
 public:
  explicit Echo(std::function<void(std::string_view)> output) : output_(std::move(output)) {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK), "create a pipe");
    reading_ = Descriptor(ends[0]);
    writing_ = Descriptor(ends[1]);
    ::fcntl(reading_.get(), F_SETPIPE_SZ, capacity);
  }

  [[nodiscard]] std::string path() const { return shared_path(writing_); }

  void forward() const {
    std::string bytes(capacity, '\0');
    if (const ssize_t count = ::read(reading_.get(), bytes.data(), bytes.size());
        count > 0 && output_) {
      output_({bytes.data(), static_cast<std::size_t>(count)});
    }
  }

 private:
  static constexpr int capacity = 1 << 20;
  std::function<void(std::string_view)> output_;
  Descriptor reading_;
  Descriptor writing_;
};

}  // namespace

Replayed replay(const fs::path& sweep, const std::string& run_id, const ReplayOptions& options,
                const RunnerOptions& runner) {
  StoredSweep stored = read_sweep(sweep);
  stored.list.requests = {find_request(stored, sweep, run_id)};
  relocate(stored, sweep, runner.problem_dirs);
  Request request = stored.list.requests.front();
  Replayed replayed;
  for_each_row_of_sweep(sweep, [&](const RowLine& line) {
    if (line.run_id == request.run_id) {
      replayed.recorded = line.parse();
    }
  });
  request.problem =
      std::make_shared<const Problem>(problem_today(*request.problem, sweep, replayed.differences));
  RunnerOptions running = runner;
  running.plugin_dirs.insert(running.plugin_dirs.end(), stored.settings.plugin_dirs.begin(),
                             stored.settings.plugin_dirs.end());

  const fs::path keep = options.keep.empty() ? "" : folder_to_keep(options.keep, sweep);
  const Echo echo(options.output);
  // Under a debugger, an interrupt is meant for the debugger.
  const Tick tick = [&] {
    echo.forward();
    if (options.wrapper.empty()) {
      stop_if_asked(runner);
    }
  };
  unless_stopped([&] {
    WorkerClient prober(tick);
    const ProbedEntries probed({stored.list.suite, {request}, {}}, running.plugin_dirs, prober);
    JobSlot slot(running, tick, {.folder = keep, .echo = echo.path(), .wrapper = options.wrapper});
    Finished run = Executor(stored.list.suite.name, sweep, slot)
                       .execute(request, probed[request], probed[request].obstacle);
    echo.forward();
    if (!keep.empty() && run.solution) {
      AppendFile(keep / "opbench-solution.txt").append(*run.solution);
    }
    replayed.row = std::move(run.row);
  });
  if (replayed.recorded && replayed.row) {
    add_differences(*replayed.recorded, *replayed.row, replayed.differences);
  }
  return replayed;
}

}  // namespace opbench
