#pragma once

#include "support/files.hpp"

#include <opbench/family.hpp>

#include <fmt/core.h>

#include <memory>
#include <string>

namespace opbench::test {

/// The sections of a domain and of a problem, each of which starts on its file's first line.
struct Pddl {
  std::string domain_sections;
  std::string problem_sections;

  [[nodiscard]] std::string domain() const { return "(define (domain d) " + domain_sections + ")"; }
  [[nodiscard]] std::string problem() const {
    return "(define (problem p) (:domain d) " + problem_sections + ")";
  }
};

inline std::unique_ptr<Validator> pddl_validator(const std::filesystem::path& domain,
                                                 const std::filesystem::path& problem) {
  return load_family("classical")->validator({.files = {{"domain", domain}, {"problem", problem}}});
}

/// `pattern`, with {0} for i and {1} for i + 1, for each i below `count`.
inline std::string repeat(const std::string& pattern, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(pattern), i, i + 1);
  }
  return text;
}

}  // namespace opbench::test
