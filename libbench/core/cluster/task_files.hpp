// What a cluster's tasks keep in a sweep: slurm/<stamp of the submission>/<task>.<kind>. A task
// writes only its own files, so a shared file system needs no locks.
#pragma once

#include "results/stored_sweep.hpp"
#include "results/sweep_writer.hpp"

#include <string>

namespace opbench {

struct TaskFiles {
  std::string submission;  ///< its stamp
  std::string task;

  [[nodiscard]] std::string name(const std::string& kind) const {
    return std::string(cluster_folder) + "/" + submission + "/" + task + "." + kind;
  }

  /// The task's share. It is removed once the task has ended and its rows are collected, so that a
  /// task that is requeued after that finds nothing to do.
  [[nodiscard]] std::string requests() const { return name(requests_file); }

  [[nodiscard]] SweepFiles results() const {
    return {name(rows_file), name("solutions.txt"), name("logs.txt")};
  }
};

}  // namespace opbench
