#pragma once

#include "adapters/catalog.hpp"
#include "data/file_hashes.hpp"
#include "execution/job_slot.hpp"
#include "execution/machine.hpp"

#include <opbench/row.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace opbench {

/// The problem with the paths that planners get: its generated files are those in the sweep.
Problem located(Problem problem, const std::filesystem::path& sweep);

/// Throws InputError if the file is not as it was when the sweep began.
void require_unchanged(FileHashes& hashes, const std::filesystem::path& file,
                       const std::string& hash);

/// The limit that the entry's runs get.
MemoryLimit memory_limit_of(const PlannerEntry& entry, const Readiness& readiness);
const char* to_string(MemoryLimit limit);

/// A row, and the texts that it is to point at.
struct Finished {
  Row row;
  std::optional<std::string> solution = {};
  std::string log = {};
};

/// Turns one request after another into its row: it gathers the evidence, and has it decided.
class Executor {
 public:
  Executor(std::string suite, std::filesystem::path sweep, JobSlot& slot)
      : suite_(std::move(suite)),
        sweep_(std::move(sweep)),
        worker_(slot.worker),
        judge_(slot.judge),
        tick_(slot.tick) {}

  /// From now on each run gets a core of its own, even if its budget asks for none.
  void pin_every_run() { least_cores_ = 1; }

  /// `waiting` is called once, the first time that a run has to wait long for cores.
  void on_waiting(std::function<void()> waiting) { waiting_ = std::move(waiting); }

  /// A request with an `obstacle` gets its row without running.
  Finished execute(const Request& request, const Readiness& readiness,
                   std::optional<Obstacle> obstacle);

  /// A row with only what is known before the run.
  Row blank_row(const Request& request, const Readiness& readiness);

  /// Brings a stored run up to date with today's names, validator and patterns, without running the
  /// planner. False if too little of the run was stored for that.
  bool review(const Request& request, const Readiness& readiness, Finished& run);

 private:
  bool judge_again(const Request& request, const Readiness& readiness, Finished& run);
  bool scan_again(const Readiness& readiness, Finished& run);
  std::optional<Obstacle> open_problem(const Request& request, const Readiness& readiness);
  void require_unchanged_files(const Readiness& readiness);
  CoreLease lease_cores(std::size_t count);
  [[nodiscard]] Job job_for(const Request& request, const Readiness& readiness,
                            const CoreLease& lease) const;
  void judge_solutions(const Readiness& readiness, Evidence& evidence, Finished& run);

  std::string suite_;
  std::filesystem::path sweep_;
  WorkerClient& worker_;
  Judge& judge_;
  const Tick& tick_;
  CoreLeases cores_;
  std::size_t least_cores_ = 0;
  std::function<void()> waiting_;
  FileHashes hashes_;
  const Problem* open_ = nullptr;  ///< the one that the judge has open
  Problem problem_;                ///< the same, with the paths that planners get
};

}  // namespace opbench
