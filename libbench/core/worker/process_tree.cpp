#include "worker/process_tree.hpp"

#include "process/system.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace opbench {
namespace {

std::string proc(pid_t pid, const char* file) {
  return "/proc/" + std::to_string(pid) + "/" + file;
}

// A process may end at any moment, so what cannot be read counts as nothing.
void append_children(pid_t parent, std::vector<pid_t>& pids) {
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(proc(parent, "task"), gone), end;
       !gone && thread != end; thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      pids.push_back(child);
    }
  }
}

std::uint64_t number_after(const std::string& label, const std::string& file) {
  std::ifstream stream(file);
  std::uint64_t number = 0;
  for (std::string word; stream >> word;) {
    if (word == label && stream >> number) {
      break;
    }
  }
  return number;
}

}  // namespace

void Usage::add(const rusage& usage) {
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    cpu_s += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  peak_rss_mb = std::max(peak_rss_mb, static_cast<double>(usage.ru_maxrss) / 1024);
}

void adopt_orphans() {
  checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "become a subreaper");
  checked(::access("/proc/thread-self/children", R_OK), "list child processes in /proc");
}

Usage kill_descendants() {
  Usage total;
  // Only children are killed, as their ids cannot be reused before they are reaped here. Their own
  // children then become children of this process.
  for (int mode = WNOHANG;;) {
    rusage usage{};
    const pid_t reaped = ::wait4(-1, nullptr, mode | __WALL, &usage);
    if (reaped == -1) {
      return total;
    }
    total.add(usage);
    std::vector<pid_t> children;
    if (reaped == 0) {
      append_children(::getpid(), children);
    }
    for (const pid_t child : children) {
      ::kill(child, SIGKILL);
    }
    mode = children.empty() ? WNOHANG : 0;
  }
}

double resident_mb(double exact_above_mb) {
  std::vector<pid_t> tree;
  append_children(::getpid(), tree);
  for (std::size_t i = 0; i < tree.size(); ++i) {
    append_children(tree[i], tree);
  }
  const auto total_mb = [&](const std::string& label, const char* file) {
    std::uint64_t kib = 0;
    for (const pid_t pid : tree) {
      kib += number_after(label, proc(pid, file));
    }
    return static_cast<double>(kib) / 1024;
  };
  const double rough = total_mb("VmRSS:", "status");
  return rough > exact_above_mb && tree.size() > 1 ? total_mb("Pss:", "smaps_rollup") : rough;
}

std::uint64_t oom_kills() { return number_after("oom_kill", "/proc/vmstat"); }

}  // namespace opbench
