// Keeps one run to its budget, from outside.
//
// Memory. The limit is on the resident memory of the whole tree, which only a control group can
// enforce exactly, and few users have one. So the tree is sampled, and the gap to the next sample
// is the time that it would need to reach the limit at the fastest rate at which pages can be
// touched. The kernel also keeps each process's own peak, so an excess of one process is never
// missed.
//
// Time. On the wall clock the child can tell by itself when its budget is spent. On the CPU clock
// the samples tell it, through the shared state.
//
// Suspension. If the whole container or batch job is frozen, so is the monitor: it wakes late, and
// the scheduler's statistics show that it neither ran nor waited for a processor meanwhile. If only
// the planner is stopped, the samples show that.
#pragma once

#include "process/child_watch.hpp"
#include "worker/capped_log.hpp"
#include "worker/control_group.hpp"
#include "worker/process_tree.hpp"
#include "worker/shared_state.hpp"

#include <optional>

namespace opbench {

/// What the monitors of one worker's runs share.
struct Instruments {
  Descriptor own_scheduler_times;
  ChildWatch children = {};
  OomKills oom_kills = {};
  bool has_control_group = false;
  std::size_t cpus = 1;  ///< that a run may use
};

class RunMonitor {
 public:
  enum class End : std::uint8_t { by_itself, deadline, memory, suspended, abandoned };

  /// To be made just before the fork.
  RunMonitor(const Job& job, SharedState::Facts& facts, Instruments& instruments);

  /// Drains the child's output until it ends or must be ended.
  void watch(pid_t child, int lifeline, int log_pipe, CappedLog& log);

  /// Completes a report with what was seen. `died_of_sigkill` leaves out the worker's own kills.
  void report(Termination& end, bool died_of_sigkill);

  [[nodiscard]] End end() const { return end_; }
  [[nodiscard]] double ended_at() const { return now_; }

 private:
  std::optional<End> reason_to_end();
  void sample();
  void sample_cpu_time();
  void count_oom_kills();
  void advance(double planned_wait_s);
  [[nodiscard]] double kill_at() const;
  [[nodiscard]] double gap_s(double resident_mb) const;
  [[nodiscard]] double awake_s() const;

  const Job& job_;
  SharedState::Facts& facts_;
  Instruments& instruments_;
  ProcessTree tree_{::getpid()};
  pid_t child_ = 0;
  double limit_mb_;
  double forked_at_ = monotonic_s();
  double now_ = forked_at_;
  double awake_s_ = awake_s();
  double sampled_at_ = forked_at_;
  double sample_at_ = 0;
  double cpu_s_ = 0;    ///< spent by the plugin's call, at the last sample
  double spent_s_ = 0;  ///< the same on the budget's clock
  double peak_rss_mb_ = 0;
  double stopped_s_ = 0;
  double frozen_s_ = 0;
  bool stopped_ = false;
  std::optional<double> asked_to_stop_at_;
  std::optional<double> refused_at_s_;  ///< the first sample after an allocation failed
  std::optional<std::uint64_t> oom_kills_;
  std::optional<double> oom_kill_at_;
  End end_ = End::by_itself;
};

}  // namespace opbench
