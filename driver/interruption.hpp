#pragma once

#include <atomic>
#include <csignal>
#include <stop_token>
#include <thread>

namespace opbench::driver {

/// While it lives, SIGINT, SIGTERM and SIGHUP ask the sweep to stop in place of ending the process.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

  /// The signal that arrived, or 0.
  [[nodiscard]] int signal() const { return signal_; }

 private:
  std::stop_source source_;
  std::atomic<int> signal_ = 0;
  sigset_t previous_mask_{};
  std::thread waiter_;
};

}  // namespace opbench::driver
