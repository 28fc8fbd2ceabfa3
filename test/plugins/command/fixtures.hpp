#pragma once

#include "support/corridor.hpp"

namespace opbench::test {

inline std::filesystem::path stand_in(const std::string& name) {
  return source_dir() / "test/plugins/command/stand_ins" / name;
}

inline std::filesystem::path write_script(const TempDir& dir, const std::string& name,
                                          const std::string& body) {
  auto file = dir.write(name, "#!/bin/sh\n" + body + "\n");
  std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  return file;
}

/// A folder with a PDDL task whose plan is (flip), and suites on it.
class Switch : public TempDir {
 public:
  Switch() {
    write("task/domain.pddl", "(define (domain d) (:predicates (on)) (:action flip :effect (on)))");
    write("task/problem.pddl", "(define (problem p) (:domain d) (:init) (:goal (on)))");
  }

  /// `keys` are further keys of the group, each with a comma after it.
  Swept run(const std::string& adapter, const std::string& planners,
            const std::vector<std::string>& variables = {}, const std::string& keys = "") const {
    const auto suite =
        write("suite.yaml", fmt::format("{{name: s, seeds: [0], groups: [{{{} adapter: {}, "
                                        "instances: [task], planners: [{}]}}]}}",
                                        keys, adapter, planners));
    return run_suite(suite, *this / "results", {}, variables);
  }
};

}  // namespace opbench::test
