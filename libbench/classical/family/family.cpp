#include "family/samples.hpp"
#include "instances.hpp"
#include "validator/validator.hpp"

#include <opbench/classical/task.hpp>
#include <opbench/family.hpp>

#include <algorithm>
#include <array>

namespace opbench::classical {
namespace {

// `default_heuristic` comes from openplan-bench, where it serves these planners of jupyddl. Another
// adapter's planner of the same name need not know the heuristic.
bool takes_default_heuristic(const Configuration& configuration) {
  constexpr std::array<std::string_view, 9> informed = {"gbfs", "astar", "wastar", "idastar", "ehc",
                                                        "hc",   "beam",  "bnb",    "awastar"};
  return (configuration.adapter == "classical" || configuration.adapter == "jupyddl") &&
         std::ranges::count(informed, configuration.planner) > 0;
}

class ClassicalFamily : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "classical"; }
  [[nodiscard]] Samples samples() const override { return make_samples(); }
  [[nodiscard]] ProblemInputs inputs() const override { return {.files = {"domain", "problem"}}; }

  void expand(Group& group) const override { expand_instances(group); }

  void complete(Configuration& configuration, const Value& group_keys) const override {
    if (configuration.heuristic.empty() && takes_default_heuristic(configuration)) {
      const Value& heuristic = group_keys["default_heuristic"];
      configuration.heuristic = heuristic.is_null() ? "hff" : heuristic.text();
    }
  }

  [[nodiscard]] std::unique_ptr<Validator> validator(const Problem& problem) const override {
    const Text domain = Text::read(problem.file("domain"));
    return std::make_unique<PlanValidator>(read_task(domain, Text::read(problem.file("problem"))));
  }
};

}  // namespace
}  // namespace opbench::classical

const opbench::Family* opbench_family_entry() {
  static const opbench::classical::ClassicalFamily family;
  return &family;
}
