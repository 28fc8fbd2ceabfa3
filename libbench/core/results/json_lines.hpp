#pragma once

#include <opbench/value.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>

namespace opbench {

/// How much of a file of JSON lines is whole.
struct WholeLines {
  std::uint64_t bytes = 0;
  bool lacks_line_end = false;  ///< the last value is whole, and its line end is missing
};

/// Calls `visit` for each line. A last line that an interrupted write cut short is left out; any
/// other damage throws InputError.
WholeLines for_each_json_line(const std::filesystem::path& file,
                              const std::function<void(const Value&)>& visit);

}  // namespace opbench
