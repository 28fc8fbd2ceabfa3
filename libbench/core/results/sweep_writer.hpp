#pragma once

#include "results/append_file.hpp"

#include <opbench/row.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace opbench {

/// Adds rows, solutions and logs to a sweep. Only one writer has a sweep at a time.
///
/// Solutions and logs share one file each, so that a million runs need no million files.
class SweepWriter {
 public:
  /// Throws InputError if another writer has the sweep.
  explicit SweepWriter(const std::filesystem::path& folder);

  /// Tells the run id, outcome and line of each stored row, and drops a last one that is cut short.
  void recover(const std::function<void(const std::string&, Outcome, std::size_t)>& visit);

  Excerpt keep_solution(const std::string& run_id, std::string_view solution);
  Excerpt keep_log(const std::string& run_id, std::string_view log);

  /// From here on the row survives the end of the process; after the next sync, a power cut.
  void append(const Row& row);

  /// Syncs if a second has passed since the last time. A sync costs as much as ten quick runs.
  void sync_if_due();
  void sync();

 private:
  std::filesystem::path folder_;
  AppendFile rows_;
  AppendFile solutions_;
  AppendFile logs_;
  double synced_at_ = monotonic_s();
};

}  // namespace opbench
