#pragma once

#include "process/channel.hpp"
#include "worker/capped_log.hpp"
#include "worker/slate.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace opbench {

/// Runs each job in a forked child, keeps its deadline and memory limit, and leaves nothing alive.
class Supervisor {
 public:
  Supervisor(const Channel& lifeline, int journal, const std::filesystem::path& scratch);

  /// Returns nothing if the library went away during the job.
  std::optional<JobReport> run(const Job& job);

 private:
  /// What the worker saw of the child from outside.
  struct Watch {
    enum class End : std::uint8_t { by_itself, deadline, memory, abandoned };

    End end = End::by_itself;
    double ended_at = 0;
    double peak_rss_mb = 0;
  };

  void declare_environment(const Job& job);
  pid_t start_child(const Job& job, int log_input, int log_output);
  Watch watch(pid_t child, const Job& job, int log_pipe, CappedLog& log) const;
  Termination end_child(pid_t child, const Job& job, const Watch& watched) const;

  const Channel& lifeline_;
  int journal_;
  std::string folder_;
  Descriptor slate_file_;
  Slate* slate_;
  Descriptor allocation_watch_;
  std::optional<bool> limited_;
  std::uint64_t oom_kills_ = 0;
  double oom_kills_read_at_ = 0;
};

}  // namespace opbench
