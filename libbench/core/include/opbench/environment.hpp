#pragma once

#include <opbench/value.hpp>

#include <cstdint>
#include <string>

namespace opbench {

/// The harness and the machine that produced a row.
struct Environment {
  std::string harness_version = {};
  std::string harness_sha = {};  ///< 12 hex digits, perhaps with "-dirty", or "unknown"
  std::string compiler = {};
  std::string platform = {};
  std::string cpu_model = {};
  std::uint64_t cpu_count = 0;
  std::string hostname = {};

  static const Environment& current();

  [[nodiscard]] Value to_value() const;
};

}  // namespace opbench
