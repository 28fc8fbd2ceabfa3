#pragma once

#include <opbench/text.hpp>

#include <cmath>

namespace opbench::motion {

/// The finite numbers between white space, or nothing if the text holds anything else.
inline std::optional<std::vector<double>> parse_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view word : split(text, " \t\r\n")) {
    const auto number = parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
    if (!number || !std::isfinite(*number)) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace opbench::motion
