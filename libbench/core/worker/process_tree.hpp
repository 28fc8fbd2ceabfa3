// The processes below this one. It is a subreaper, so none can leave the tree.
#pragma once

#include <sys/resource.h>

#include <cstdint>

namespace opbench {

struct Usage {
  double cpu_s = 0;
  double peak_rss_mb = 0;  ///< of the largest process

  void add(const rusage& usage);
};

/// Makes orphaned descendants children of this process. Throws if the kernel cannot list them.
void adopt_orphans();

/// Kills and reaps every descendant, and returns what they used.
Usage kill_descendants();

/// The descendants' total resident memory. Pages that they share count once for each process
/// unless the total is above `exact_above_mb`: counting them once is slow.
double resident_mb(double exact_above_mb);

/// How many processes the kernel has killed for lack of memory since it started.
std::uint64_t oom_kills();

}  // namespace opbench
