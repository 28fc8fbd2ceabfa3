#pragma once

#include "adapters/probed_entries.hpp"
#include "execution/job_slot.hpp"
#include "execution/recorder.hpp"
#include "results/stored_sweep.hpp"

#include <opbench/runner.hpp>

#include <optional>
#include <vector>

namespace opbench {

/// A sweep that is open for running.
struct OpenSweep {
  const RequestList& list;
  const ProbedEntries& probed;
  JobSlot& slot;  ///< the one that probed, which saves a serial job starting other processes
  Recorder& recorder;
  const RunnerOptions& options;
  std::optional<std::size_t> limit = {};
  std::string build = {};  ///< for the rows, if the user has named it
};

/// Throws SweepAborted if the host has asked to stop.
void stop_if_asked(const RunnerOptions& options);

/// Runs the requests that have no row, in order: on the calling thread for one job, and otherwise
/// on a thread for each.
void run_here(const OpenSweep& sweep, std::size_t jobs);

/// Gives their rows only to the requests that are already known to be skipped.
void record_skipped(const OpenSweep& sweep);

}  // namespace opbench
