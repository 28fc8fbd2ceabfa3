#pragma once

#include "adapters/catalog.hpp"
#include "data/file_hashes.hpp"
#include "results/sweep_writer.hpp"
#include "run/worker_client.hpp"
#include "validation/judge.hpp"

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

/// Turns one request into its row: it gathers the evidence, and keeps the solution and the log.
class Executor {
 public:
  Executor(std::string suite, std::filesystem::path sweep, WorkerClient& worker, Judge& judge,
           FileHashes& hashes, SweepWriter& writer)
      : suite_(std::move(suite)),
        sweep_(std::move(sweep)),
        worker_(worker),
        judge_(judge),
        hashes_(hashes),
        writer_(writer) {}

  /// A request with an `obstacle` gets its row without running.
  Row execute(const Request& request, const Readiness& readiness, std::optional<Obstacle> obstacle);

 private:
  std::optional<Obstacle> open_problem(const Request& request, const Readiness& readiness);
  [[nodiscard]] Job job_for(const Request& request, const Readiness& readiness) const;
  void judge_solutions(const Readiness& readiness, Evidence& evidence, Row& row);

  std::string suite_;
  std::filesystem::path sweep_;
  WorkerClient& worker_;
  Judge& judge_;
  FileHashes& hashes_;
  SweepWriter& writer_;
  const Problem* open_ = nullptr;  ///< the one that the judge has open
  Problem problem_;                ///< the same, with the paths that planners get
};

}  // namespace opbench
