#include "worker/child.hpp"

#include "process/system.hpp"
#include "process/wire.hpp"
#include "worker/host_calls.hpp"
#include "worker/instruction_counter.hpp"
#include "worker/plugin.hpp"
#include "worker/process_tree.hpp"

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

namespace opbench {
namespace {

// The worker has made sure that no inherited limit is lower. Returns the limit as it was, which can
// be restored after a preparation, since its process goes on as a worker.
rlimit limit_address_space(const Job& job) {
  rlimit before{};
  if (job.memory_limit == MemoryLimit::address_space) {
    ::getrlimit(RLIMIT_AS, &before);
    const rlim_t bytes = job.budget.memory_limit_mb << 20;
    const rlimit limit{bytes, job.kind == Job::Kind::prepare ? before.rlim_max : bytes};
    ::setrlimit(RLIMIT_AS, &limit);
  }
  return before;
}

double own_cpu_s() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

void call_timed(const opbench_plugin& plugin, const Job& job, const opbench_host& host,
                SharedState::Facts& facts) {
  const pid_t self = ::getpid();
  const InstructionCounter instructions(facts.counts_instructions);
  facts.cpu_at_start_s = own_cpu_s();
  facts.started_at = monotonic_s();
  const std::int32_t answer = call(plugin, job, host);
  const double returned_at = monotonic_s();
  Usage usage{.cpu_s = own_cpu_s()};
  if (::getpid() == self) {  // a process that the planner forked may return too
    rusage children{};
    ::getrusage(RUSAGE_CHILDREN, &children);
    usage.add(children);
    facts.cpu_at_return_s = usage.cpu_s;
    facts.instructions = instructions.count();
    facts.returned_at = returned_at;
    facts.answer = answer;
    facts.own_ending = Ending::returned;
  }
}

}  // namespace

void run_child(const Job& job, SharedState& shared, int journal, pid_t root) {
  const opbench_host& host = connect_host(shared, journal, job, root);
  const rlimit before = limit_address_space(job);
  try {
    const opbench_plugin plugin = load_plugin(job.call.plugin);
    if (job.kind == Job::Kind::describe) {
      append_entry({.kind = Entry::Kind::description}, wire::encode(describe(plugin)));
      if (plugin.prepare != nullptr) {
        append_entry({.kind = Entry::Kind::prepares}, {});
      }
      list_loaded_libraries();
      shared.facts.own_ending = Ending::returned;
    } else {
      // A plugin that breaks the ABI's rule and throws dies as any C++ program would.
      [&]() noexcept { call_timed(plugin, job, host, shared.facts); }();
    }
  } catch (const std::exception& error) {
    host.explain(error.what());
    shared.facts.own_ending = Ending::load_failed;
  }
  if (job.kind == Job::Kind::prepare && job.memory_limit == MemoryLimit::address_space) {
    ::setrlimit(RLIMIT_AS, &before);
  }
  std::fflush(nullptr);
}

}  // namespace opbench
