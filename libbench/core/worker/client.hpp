#pragma once

#include "process/helper.hpp"
#include "worker/preparation.hpp"

#include <functional>
#include <map>
#include <string>

namespace opbench {

/// What a planner is told of a problem: its files, its parameters and any generator.
NamedTexts bind_inputs(const Problem& problem);

/// A job with those inputs.
Job job_on(const Problem& problem);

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

  /// When it returns, no process of the job is alive. A job that a suspension spoils is run again.
  /// Throws if the machine is at fault.
  JobReport run(Job job);

  /// Reads the last job's journal, one entry at a time. An entry that a kill cut short is left out.
  void for_each_entry(const std::function<void(const JournalEntry&)>& visit) const;

  [[nodiscard]] std::string content_of(const JournalEntry& entry) const;

 private:
  struct Worker {
    Worker(int journal, std::vector<std::string> variables);

    Helper process;
    HeldPreparations preparations;
  };

  /// What a worker has loaded: libraries, the allocation watch, and a plugin that prepares.
  using Loaded = std::tuple<std::vector<std::string>, bool, std::string>;
  static Loaded loaded_for(const Job& job);

  JobReport attempt(const Job& job);
  JobReport ask(Worker& worker, const Job& job);
  Worker& worker_for(const Job& job);
  void empty_journal() const;
  [[nodiscard]] JobReport run_wrapped(const Job& job) const;

  Tick tick_;
  Inspection inspection_;
  Descriptor journal_;
  Descriptor allocation_watch_;
  std::map<Loaded, Worker> workers_;  ///< so that no planner carries what another has loaded
};

}  // namespace opbench
