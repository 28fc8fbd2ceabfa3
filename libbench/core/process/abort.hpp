#pragma once

#include <exception>

namespace opbench {

/// Carries an exception that must end the sweep past the judge, which blames any std::exception
/// on the run at hand. An empty cause is a request to stop.
struct SweepAborted {
  std::exception_ptr cause;
};

template <class Action>
void abort_sweep_on_error(const Action& action) {
  try {
    action();
  } catch (const std::exception&) {
    throw SweepAborted{std::current_exception()};
  }
}

/// Where a SweepAborted ends: a request to stop returns, and any other cause is thrown on.
template <class Action>
void unless_stopped(const Action& action) {
  try {
    action();
  } catch (const SweepAborted& aborted) {
    if (aborted.cause) {
      std::rethrow_exception(aborted.cause);
    }
  }
}

}  // namespace opbench
