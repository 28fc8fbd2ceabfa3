#include "worker/run_monitor.hpp"

#include "worker/kernel_files.hpp"

#include <poll.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace opbench {
namespace {

/// More than one thread can touch in a second, even with huge pages.
constexpr double fastest_growth_mb_per_s = 32'768;
constexpr double shortest_gap_s = 0.001;

/// A shorter pause may be a hiccup of a virtual machine.
constexpr double shortest_suspension_s = 0.2;

bool spoils(double suspended_s, double of_s) {
  return suspended_s >= std::max(shortest_suspension_s, of_s / 50);
}

timespec to_timespec(double seconds) {
  const double whole = std::floor(seconds);
  return {static_cast<time_t>(whole), static_cast<long>((seconds - whole) * 1e9)};
}

}  // namespace

RunMonitor::RunMonitor(const Job& job, SharedState::Facts& facts, Instruments& instruments)
    : job_(job), facts_(facts), instruments_(instruments), limit_mb_(job.limit_mb()) {
  sample_at_ = forked_at_ + gap_s(0);  // only here, since gap_s() reads the other members
  if (instruments_.has_control_group) {
    count_oom_kills();
  }
}

void RunMonitor::watch(pid_t child, int lifeline, int log_pipe, CappedLog& log) {
  child_ = child;
  const ChildWatch& children = instruments_.children;
  std::array<pollfd, 3> events{
      {{children.descriptor(), POLLIN, 0}, {lifeline, POLLIN, 0}, {log_pipe, POLLIN, 0}}};
  for (;;) {
    const double wait_s = std::max(0.0, std::min(kill_at(), sample_at_) - monotonic_s());
    const timespec wait = to_timespec(wait_s);
    ::ppoll(events.data(), events.size(), &wait, nullptr);
    advance(wait_s);
    const bool ended = events[0].revents != 0 && children.has_ended(child);
    if (ended || events[1].revents != 0) {
      end_ = ended ? End::by_itself : End::abandoned;
      return;
    }
    if (events[2].revents != 0) {
      log.read_from(log_pipe);
    }
    if (const auto reason = reason_to_end()) {
      end_ = *reason;
      return;
    }
  }
}

std::optional<RunMonitor::End> RunMonitor::reason_to_end() {
  if (now_ >= sample_at_) {
    sample();
  }
  if (facts_.memory_exceeded_s >= 0) {
    return End::memory;
  }
  if (now_ >= kill_at()) {
    return End::deadline;
  }
  // A run that is bound to be discarded need not be finished.
  if (job_.budget.clock == Clock::wall && spoils(frozen_s_, job_.budget.timeout_s)) {
    return End::suspended;
  }
  return std::nullopt;
}

/// How long the worker has been running or ready to run, so far.
double RunMonitor::awake_s() const {
  std::array<char, 96> text{};
  static_cast<void>(
      !::pread(instruments_.own_scheduler_times.get(), text.data(), text.size() - 1, 0));
  const auto times = SchedulerTimes::parse(text.data());
  return times ? times->running_s + times->waiting_s : std::numeric_limits<double>::quiet_NaN();
}

void RunMonitor::advance(double planned_wait_s) {
  const double before = std::exchange(now_, monotonic_s());
  if (const double late_s = now_ - before - planned_wait_s; late_s >= shortest_suspension_s) {
    // Without the scheduler's statistics, only a long delay is surely no busy machine.
    const double was_awake_s = std::exchange(awake_s_, awake_s());
    const double asleep_s = late_s - (std::isnan(awake_s_) ? 2 : awake_s_ - was_awake_s);
    frozen_s_ += asleep_s >= shortest_suspension_s ? asleep_s : 0;
  }
}

double RunMonitor::kill_at() const {
  const double load_deadline = forked_at_ + load_timeout_s;
  const double started_at = facts_.started_at;
  if (started_at == 0) {
    return load_deadline;
  }
  const double stop_at = std::min(started_at, load_deadline) + wall_limit_s(job_.budget);
  return asked_to_stop_at_.value_or(stop_at) + job_.budget.grace_s;
}

void RunMonitor::sample() {
  awake_s_ = awake_s();
  tree_.refresh();
  facts_.has_other_processes = tree_.processes() > 1;
  if (facts_.started_at != 0 && job_.budget.clock == Clock::cpu) {
    sample_cpu_time();
  }
  spent_s_ =
      job_.budget.clock == Clock::cpu || facts_.started_at == 0 ? cpu_s_ : now_ - facts_.started_at;

  if (facts_.allocation_failed_at != 0 && !refused_at_s_) {
    refused_at_s_ = spent_s_;
  }
  const ProcessTree::Memory memory = tree_.memory(limit_mb_);
  peak_rss_mb_ = std::max({peak_rss_mb_, memory.resident_mb, memory.largest_peak_mb});
  count_oom_kills();
  if (peak_rss_mb_ > limit_mb_ || (instruments_.has_control_group && oom_kill_at_)) {
    facts_.note_memory_excess(spent_s_);
  }
  stopped_s_ += std::exchange(stopped_, memory.stopped) && memory.stopped ? now_ - sampled_at_ : 0;
  sampled_at_ = now_;
  // Sampling takes at most half of a processor, however large the tree.
  const double cost_s = std::fmax(0, awake_s() - awake_s_);
  sample_at_ = monotonic_s() + std::max(gap_s(memory.resident_mb), std::min(cost_s, 0.05));
}

void RunMonitor::sample_cpu_time() {
  cpu_s_ = std::max(cpu_s_, tree_.cpu_s() - facts_.cpu_at_start_s);
  if (clockid_t clock = 0; ::clock_getcpuclockid(child_, &clock) == 0) {
    facts_.cpu_of_others_s = std::max(0.0, cpu_s_ + facts_.cpu_at_start_s - seconds_on(clock));
  }
  const bool past_backstop = now_ - facts_.started_at >= wall_limit_s(job_.budget);
  if (!asked_to_stop_at_ && (cpu_s_ >= job_.budget.timeout_s || past_backstop)) {
    asked_to_stop_at_ = now_;
    facts_.out_of_cpu_time = true;
  }
}

void RunMonitor::count_oom_kills() {
  const std::uint64_t count = instruments_.oom_kills.count();
  if (count > oom_kills_.value_or(count)) {
    oom_kill_at_ = now_;
  }
  oom_kills_ = count;
}

double RunMonitor::gap_s(double resident_mb) const {
  // Often at first, so that short runs are seen, and then more seldom.
  double gap_s = std::clamp((now_ - forked_at_) / 20, 0.015, 0.05);
  const auto threads =
      static_cast<double>(std::clamp<std::size_t>(tree_.threads(), 1, instruments_.cpus));
  // The run may start more threads before the next sample.
  const double threads_soon = std::min(2 * threads, static_cast<double>(instruments_.cpus));
  gap_s = std::min(gap_s, (limit_mb_ - resident_mb) / (fastest_growth_mb_per_s * threads_soon));
  if (job_.budget.clock == Clock::cpu && !asked_to_stop_at_) {
    gap_s = std::min(gap_s, (job_.budget.timeout_s - cpu_s_) / threads);
  }
  return std::max(gap_s, shortest_gap_s);
}

void RunMonitor::report(Termination& end, bool died_of_sigkill) {
  end.peak_rss_mb = std::max(end.peak_rss_mb.value_or(0), peak_rss_mb_);
  end.cpu_wait_s = tree_.waited_s();
  if (oom_kills_ && (died_of_sigkill || instruments_.has_control_group)) {
    count_oom_kills();
  }
  // Others may share the counter, so the kill must fit the death, which takes as long as freeing
  // the memory does.
  const double dying_s = 0.1 + *end.peak_rss_mb / 1024;
  end.oom_killed = oom_kill_at_ && !instruments_.has_control_group && died_of_sigkill &&
                   now_ - *oom_kill_at_ <= dying_s;
  if (end.oom_killed || *end.peak_rss_mb > limit_mb_ ||
      (instruments_.has_control_group && oom_kill_at_)) {
    facts_.note_memory_excess(spent_s_);
  }
  if (facts_.allocation_failed_at != 0) {
    // The watch knows only the wall clock. On the other one, the nearest sample has to do.
    const bool by_wall = job_.budget.clock == Clock::wall && facts_.started_at != 0;
    end.memory_ran_out_s = by_wall ? facts_.allocation_failed_at - facts_.started_at
                                   : refused_at_s_.value_or(spent_s_);
  } else if (facts_.memory_exceeded_s >= 0) {
    end.memory_ran_out_s = facts_.memory_exceeded_s;
  }

  // CPU time does not pass in a suspension, so on that clock only the backstop can suffer from one.
  const double wall_s = now_ - forked_at_;
  const bool matters = job_.budget.clock == Clock::wall || wall_s >= wall_limit_s(job_.budget);
  if (matters && (end_ == End::suspended || spoils(frozen_s_, wall_s))) {
    end.suspension = Suspension::whole_job;
  } else if (matters && spoils(stopped_s_, wall_s)) {
    end.suspension = Suspension::planner;
  }
  end.suspended_s = spoils(frozen_s_ + stopped_s_, wall_s) ? frozen_s_ + stopped_s_ : 0;
}

}  // namespace opbench
