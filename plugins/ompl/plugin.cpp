#include "attempt.hpp"
#include "options.hpp"
#include "pipeline/pipeline.hpp"
#include "preparation.hpp"

namespace opbench::motion {
namespace {

void probe(plugin::Probe& call) {
  call.version("ompl", ompl_version());
  static_cast<void>(Pipeline(call.stages()));
  const PlannerChoice choice = choice_of(call);
  static_cast<void>(max_solutions_of(call, choice));
  check_choice(choice);
}

std::vector<plugin::Planner> planners() {
  std::vector<plugin::Planner> all;
  for (const PlannerKind& kind : planner_kinds()) {
    const std::uint32_t claims =
        (kind.has(PlannerKind::anytime) ? OPBENCH_CLAIM_ANYTIME : 0) |
        (kind.has(PlannerKind::threaded) ? OPBENCH_CLAIM_NONDETERMINISTIC : 0);
    all.push_back({kind.name,
                   "motion",
                   attempt,
                   kind.description,
                   claims,
                   options_of(kind),
                   {},
                   probe,
                   stage_names()});
  }
  return all;
}

}  // namespace
}  // namespace opbench::motion

OPBENCH_PLUGIN(OPBENCH_VERSION, opbench::motion::planners(), opbench::motion::prepare)
