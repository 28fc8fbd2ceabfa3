#pragma once

#include "process/helper.hpp"
#include "worker/protocol.hpp"

#include <functional>
#include <map>
#include <string>

namespace opbench {

/// What a planner is told of a problem: its files, its parameters and any generator.
NamedTexts bind_inputs(const Problem& problem);

/// How a replay lets the user look at a run. See ReplayOptions.
struct Inspection {
  std::string folder = {};
  std::string echo = {};
  std::vector<std::string> wrapper = {};
};

/// An entry of the journal, and where its content is.
struct JournalEntry : Entry {
  std::uint64_t offset = 0;
};

/// The library's side of a worker. It starts one when needed, and another if that one dies.
class WorkerClient {
 public:
  explicit WorkerClient(Tick tick = [] {}, Inspection inspection = {});

  void set_tick(Tick tick) { tick_ = std::move(tick); }

  /// When it returns, no process of the job is alive.
  JobReport run(Job job);

  /// Reads the last job's journal, one entry at a time. An entry that a kill cut short is left out.
  void for_each_entry(const std::function<void(const JournalEntry&)>& visit) const;

  [[nodiscard]] std::string content_of(const JournalEntry& entry) const;

 private:
  [[nodiscard]] JobReport run_wrapped(const Job& job) const;

  Tick tick_;
  Inspection inspection_;
  Descriptor journal_;
  /// By the libraries that they hold, so that no planner carries those of another.
  std::map<std::vector<std::string>, Helper> workers_;
};

}  // namespace opbench
