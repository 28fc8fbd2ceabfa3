// Thin wrappers of the system calls that the library and its helper programs share.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace opbench {

/// Returns a system call's result, or throws "cannot <action>: <errno's text>".
template <class Result>
Result checked(Result result, std::string_view action) {
  if (result == -1) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), "cannot " + std::string(action));
  }
  return result;
}

/// Repeats a system call that a signal handler interrupts. The host may have any handlers.
template <class Call>
auto retried(const Call& call) {
  auto result = call();
  while (result == -1 && errno == EINTR) {
    result = call();
  }
  return result;
}

/// Seconds on a clock that every process shares.
inline double monotonic_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline void unblock_signals() {
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ != -1) {
      ::close(number_);
    }
  }

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_ = -1;
};

/// A path by which other processes reach one of this one's open files. Unlike the file's own path
/// it holds no space or colon, which LD_PRELOAD takes as separators.
inline std::string shared_path(const Descriptor& file) {
  return "/proc/" + std::to_string(::getpid()) + "/fd/" + std::to_string(file.get());
}

/// All that planners and validators see of this process's environment, as NAME=value.
inline std::vector<std::string> inherited_environment() {
  std::vector<std::string> variables;
  for (const std::string name : {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(name.c_str())) {
      variables.push_back(name + "=" + value);
    }
  }
  return variables;
}

/// A handle that becomes readable when the process ends, or -1 if it is already reaped.
inline Descriptor open_process(pid_t pid) {
  return Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
}

}  // namespace opbench
