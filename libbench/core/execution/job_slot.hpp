#pragma once

#include "validation/judge.hpp"
#include "worker/client.hpp"

namespace opbench {

/// The helper processes that make and judge one run at a time. Each starts when it is first needed.
struct JobSlot {
  JobSlot(const RunnerOptions& options, Tick waiting, Inspection inspection = {})
      : tick(std::move(waiting)),
        worker([this] { tick(); }, std::move(inspection)),
        judge(options, [this] { tick(); }) {}

  Tick tick;  ///< whoever uses the slot may replace it
  WorkerClient worker;
  Judge judge;
};

}  // namespace opbench
