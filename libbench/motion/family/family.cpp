#include "family/expansion.hpp"
#include "family/moveit_benchmark.hpp"
#include "family/samples.hpp"
#include "validator/validator.hpp"

#include <opbench/family.hpp>

namespace opbench::motion {
namespace {

class MotionFamily final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "motion"; }
  [[nodiscard]] Samples samples() const override { return make_samples(); }

  [[nodiscard]] ProblemInputs inputs() const override {
    return {.files = {"urdf", "srdf", "scene", "request"},
            .texts = {"group", "step", "allow", "packages", "limits"}};
  }

  [[nodiscard]] Value imported_keys(const Group& group) const override {
    return group.keys()["moveit_benchmark"].is_null() ? Value() : moveit_benchmark_keys(group);
  }

  void expand(Group& group) const override { add_problems(group); }

  [[nodiscard]] std::unique_ptr<Validator> validator(const Problem& problem) const override {
    Inputs given;
    for (const ProblemFile& file : problem.files) {
      given[file.role] = file.path;
    }
    for (const auto& [name, value] : problem.parameters.members()) {
      given[name] = value.plain();
    }
    return make_validator(read_task(given));
  }
};

}  // namespace
}  // namespace opbench::motion

const opbench::Family* opbench_family_entry() {
  static const opbench::motion::MotionFamily family;
  return &family;
}
