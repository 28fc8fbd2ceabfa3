#pragma once

#include <opbench/value.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace opbench {

/// Parses JSON that starts on line `first_line` of `file`, such as one line of a .jsonl file.
Value parse_json(std::string_view json, const std::string& file, std::uint32_t first_line = 1);

}  // namespace opbench
