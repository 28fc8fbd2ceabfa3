#include "interruption.hpp"

#include <pthread.h>

namespace opbench::driver {

// A signal handler may not call request_stop(), so a thread waits for the signals instead.
Interruption::Interruption() {
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hangup{};
  ::sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) {  // as under nohup
    sigaddset(&watched, SIGHUP);
  }
  ::pthread_sigmask(SIG_BLOCK, &watched, &previous_mask_);
  waiter_ = std::thread([this, watched] {
    int arrived = 0;
    ::sigwait(&watched, &arrived);
    signal_ = arrived;
    source_.request_stop();
  });
}

Interruption::~Interruption() {
  ::pthread_kill(waiter_.native_handle(), SIGINT);
  waiter_.join();
  ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

}  // namespace opbench::driver
