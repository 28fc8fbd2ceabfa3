#include "adapters/catalog.hpp"
#include "results/stored_sweep.hpp"
#include "run/executor.hpp"
#include "suite/group_problems.hpp"

#include <opbench/runner.hpp>

#include <fmt/core.h>

#include <unordered_map>
#include <unordered_set>

namespace opbench {
namespace {

// One call of the Runner, with the processes and files that it holds.
class Sweeper {
 public:
  Sweeper(const RunnerOptions& options, const PluginDirs& plugin_dirs, const RequestList& list)
      : options_(options),
        list_(list),
        worker_([this] { tick(); }),
        judge_(options.families, options.validator_limits, [this] { tick(); }),
        catalog_(plugin_dirs, worker_, hashes_),
        has_row_(list.requests.size()) {
    status_.requests = list.requests.size();
  }

  // Runs `steps`, and turns a request to stop into an incomplete status.
  template <class Steps>
  SweepStatus guarded(const Steps& steps) {
    std::exception_ptr failure;
    try {
      steps();
    } catch (const SweepAborted& aborted) {
      failure = aborted.cause;
    } catch (...) {
      failure = std::current_exception();
    }
    if (writer_) {
      writer_->sync();
    }
    if (failure) {
      std::rethrow_exception(failure);
    }
    return status_;
  }

  // Returns each configuration's fingerprint.
  std::map<std::string, std::string> probe() {
    std::map<std::string, std::string> fingerprints;
    for (const Request& request : list_.requests) {
      const Contender& contender = *request.contender;
      if (readiness_.contains(&contender)) {
        continue;
      }
      const std::string label = contender.configuration.label();
      try {
        readiness_[&contender] =
            catalog_.prepare(contender, *request.problem, list_.suite.directory);
      } catch (const InputError& error) {
        throw InputError(source_name(list_.suite), contender.line, label + ": " + error.what());
      }
      // Groups may share a configuration and differ in their validators.
      fingerprints[fmt::format("{} in group {}", label, contender.group + 1)] =
          readiness_[&contender].fingerprint();
    }
    return fingerprints;
  }

  void open(const std::filesystem::path& folder) {
    writer_.emplace(folder);
    status_.folder = folder;
  }

  void require_unchanged_inputs(const SweepSettings& settings) {
    for (const auto& [label, fingerprint] : probe()) {
      const auto stored = settings.fingerprints.find(label);
      if (stored == settings.fingerprints.end() || stored->second != fingerprint) {
        throw InputError(
            status_.folder, 0,
            "the plugin or program of " + label + " has changed since the sweep began");
      }
    }
    std::unordered_set<const Problem*> checked;
    for (const Request& request : list_.requests) {
      if (checked.insert(request.problem.get()).second) {
        const Problem problem = located(*request.problem, status_.folder);
        for (const ProblemFile& file : problem.files) {
          require_unchanged(hashes_, file.path, file.hash);
        }
      }
    }
  }

  void recover_rows() {
    std::unordered_map<std::string_view, std::size_t> index_of;
    for (const Request& request : list_.requests) {
      index_of.emplace(request.run_id, index_of.size());
    }
    writer_->recover([&](const std::string& run_id, Outcome outcome, std::size_t line) {
      const auto found = index_of.find(run_id);
      if (found == index_of.end() || has_row_[found->second]) {
        throw InputError(
            status_.folder / rows_file, line,
            fmt::format("run {} {}", run_id,
                        found == index_of.end() ? "is not of this sweep" : "has two rows"));
      }
      has_row_[found->second] = true;
      ++status_.outcomes[outcome];
    });
  }

  void run_pending(std::optional<std::size_t> limit) {
    Executor executor(list_.suite.name, status_.folder, worker_, judge_, hashes_, *writer_);
    if (options_.sink != nullptr) {
      options_.sink->begin(status_);
    }
    const std::vector<bool> skipped = past_limit(list_, limit);
    for (std::size_t i = 0; i < list_.requests.size(); ++i) {
      const Request& request = list_.requests[i];
      if (has_row_[i]) {
        continue;
      }
      const Readiness& readiness = readiness_.at(request.contender.get());
      stop_if_asked();
      running_ = &request;
      const Row row = executor.execute(
          request, readiness,
          skipped[i]
              ? Obstacle{Outcome::skipped, fmt::format("past --limit {} of its group", *limit)}
              : readiness.obstacle);
      // The signal that asked us to stop may have hit the planner too, through no fault of its own.
      if (row.outcome != Outcome::solved) {
        stop_if_asked();
      }
      writer_->append(row);
      ++status_.outcomes[row.outcome];
      if (options_.sink != nullptr) {
        options_.sink->write(row, status_);
      }
    }
  }

 private:
  void stop_if_asked() const {
    if (options_.stop.stop_requested()) {
      throw SweepAborted{};
    }
  }

  void tick() {
    stop_if_asked();
    if (running_ != nullptr) {
      abort_sweep_on_error([&] {
        writer_->sync_if_due();
        if (options_.sink != nullptr) {
          options_.sink->wait(*running_, status_);
        }
      });
    }
  }

  const RunnerOptions& options_;
  const RequestList& list_;
  std::optional<SweepWriter> writer_;  // before the processes, so that its lock outlasts them
  FileHashes hashes_;
  WorkerClient worker_;
  Judge judge_;
  Catalog catalog_;
  std::unordered_map<const Contender*, Readiness> readiness_;
  std::vector<bool> has_row_;
  SweepStatus status_;
  const Request* running_ = nullptr;
};

}  // namespace

std::vector<bool> past_limit(const RequestList& list, std::optional<std::size_t> limit) {
  std::unordered_map<std::uint32_t, std::size_t> seen_in_group;
  std::vector<bool> skipped;
  skipped.reserve(list.requests.size());
  for (const Request& request : list.requests) {
    skipped.push_back(limit && ++seen_in_group[request.contender->group] > *limit);
  }
  return skipped;
}

void Runner::check(const RequestList& list) const {
  Sweeper sweeper(options_, options_.plugin_dirs, list);
  sweeper.guarded([&] { sweeper.probe(); });
}

SweepStatus Runner::run(const RequestList& list, const SweepOptions& options) const {
  Sweeper sweeper(options_, options_.plugin_dirs, list);
  return sweeper.guarded([&] {
    sweeper.open(
        store_sweep(options.output, list, {options.limit, options_.plugin_dirs, sweeper.probe()}));
    sweeper.run_pending(options.limit);
  });
}

SweepStatus Runner::resume(const std::filesystem::path& sweep) const {
  const StoredSweep stored = read_sweep(sweep);
  PluginDirs plugin_dirs = options_.plugin_dirs;
  plugin_dirs.insert(plugin_dirs.end(), stored.settings.plugin_dirs.begin(),
                     stored.settings.plugin_dirs.end());
  Sweeper sweeper(options_, plugin_dirs, stored.list);
  return sweeper.guarded([&] {
    sweeper.open(sweep);
    sweeper.require_unchanged_inputs(stored.settings);
    sweeper.recover_rows();
    sweeper.run_pending(stored.settings.limit);
  });
}

}  // namespace opbench
