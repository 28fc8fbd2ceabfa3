#include "execution/local_jobs.hpp"

#include "execution/request_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace opbench {
namespace {

class Jobs {
 public:
  Jobs(const OpenSweep& sweep, std::size_t count)
      : sweep_(sweep), count_(count), skipped_(past_limit(sweep.list, sweep.limit)) {}

  // One job: it takes the next request until there is none.
  void work(JobSlot& slot, bool only_skipped = false) {
    slot.tick = [this] {
      stop_if_needed();
      abort_sweep_on_error([&] { sweep_.recorder.idle(); });
    };
    Executor executor(sweep_.list.suite.name, sweep_.recorder.status().folder, slot);
    if (count_ > 1) {
      executor.pin_every_run();
    }
    executor.on_waiting([this] {
      sweep_.recorder.notice(
          "a run is waiting for a free core, because another sweep on this machine is using the "
          "cores");
    });
    for (auto turn = queue_.first(); turn;) {
      const bool passed_over = only_skipped && !reason_to_skip(*turn);
      turn =
          queue_.next(*turn, passed_over ? std::nullopt : std::optional(make_row(executor, *turn)));
    }
  }

  void work_in_parallel() {
    std::vector<std::jthread> threads;
    threads.reserve(count_);
    while (threads.size() < count_) {
      threads.emplace_back([&] {
        try {
          JobSlot slot(sweep_.options, {});
          work(slot);
        } catch (...) {
          if (!failed_.exchange(true)) {
            failure_ = std::current_exception();
          }
        }
      });
    }
    threads.clear();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  [[nodiscard]] std::optional<Obstacle> reason_to_skip(const RequestQueue::Turn& turn) const {
    if (skipped_[turn.position]) {
      return Obstacle{Outcome::skipped, fmt::format("past --limit {} of its group", *sweep_.limit)};
    }
    if (turn.failed_on != nullptr) {
      return Obstacle{
          Outcome::skipped,
          fmt::format(
              "stop_after_failure: it failed on {} with this seed, so this counts as a failure too",
              turn.failed_on->instance)};
    }
    return std::nullopt;
  }

  Outcome make_row(Executor& executor, const RequestQueue::Turn& turn) {
    const Request& request = sweep_.list.requests[turn.position];
    const Readiness& readiness = sweep_.probed[request];
    const auto skip = reason_to_skip(turn);
    const auto obstacle = skip ? skip : readiness.obstacle;
    const std::unique_lock gpu =
        readiness.uses_gpu() && !obstacle ? wait_for_gpu() : std::unique_lock<std::timed_mutex>();
    stop_if_needed();
    Finished run = executor.execute(request, readiness, obstacle);
    run.row.jobs = count_;
    run.row.build = sweep_.build.empty() ? run.row.build : sweep_.build;
    if (turn.failed_on != nullptr && !skipped_[turn.position]) {
      run.row.after_failure = true;
    }
    // The signal that asked us to stop may have hit the planner too, through no fault of its own.
    stop_if_needed();
    const Outcome outcome = run.row.outcome;
    sweep_.recorder.record(turn.position, std::move(run));
    return outcome;
  }

  void stop_if_needed() const {
    stop_if_asked(sweep_.options);
    if (failed_) {
      throw SweepAborted{};
    }
  }

  // Two runs on one GPU would disturb each other more than two on one core.
  std::unique_lock<std::timed_mutex> wait_for_gpu() {
    while (!gpu_.try_lock_for(std::chrono::milliseconds(100))) {
      stop_if_needed();
    }
    return {gpu_, std::adopt_lock};
  }

  const OpenSweep& sweep_;
  std::size_t count_;
  std::vector<bool> skipped_;
  RequestQueue queue_{sweep_.list.requests, sweep_.recorder};
  std::timed_mutex gpu_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void stop_if_asked(const RunnerOptions& options) {
  if (options.stop.stop_requested()) {
    throw SweepAborted{};
  }
}

void run_here(const OpenSweep& sweep, std::size_t jobs) {
  if (jobs == 1) {
    Jobs(sweep, 1).work(sweep.slot);
  } else {
    Jobs(sweep, jobs).work_in_parallel();
  }
}

void record_skipped(const OpenSweep& sweep) { Jobs(sweep, 1).work(sweep.slot, true); }

}  // namespace opbench
