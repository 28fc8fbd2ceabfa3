#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace opbench {

/// How a run ended. docs/outcomes.md gives the rules.
enum class Outcome : std::uint8_t {
  solved,
  invalid,
  unsolved,
  timeout,
  memory,
  error,
  skipped,
  not_installed,
};

inline constexpr std::array all_outcomes{Outcome::solved,  Outcome::invalid,      Outcome::unsolved,
                                         Outcome::timeout, Outcome::memory,       Outcome::error,
                                         Outcome::skipped, Outcome::not_installed};

constexpr std::string_view to_string(Outcome outcome) {
  constexpr std::array<std::string_view, all_outcomes.size()> names{
      "solved", "invalid", "unsolved", "timeout", "memory", "error", "skipped", "not-installed"};
  return names[static_cast<std::size_t>(outcome)];
}

constexpr std::optional<Outcome> parse_outcome(std::string_view name) {
  for (const Outcome outcome : all_outcomes) {
    if (to_string(outcome) == name) {
      return outcome;
    }
  }
  return std::nullopt;
}

/// False for a run that never happened, which stays out of every denominator.
constexpr bool was_attempted(Outcome outcome) {
  return outcome != Outcome::skipped && outcome != Outcome::not_installed;
}

class OutcomeCounts {
 public:
  std::size_t& operator[](Outcome outcome) { return counts_[static_cast<std::size_t>(outcome)]; }
  std::size_t operator[](Outcome outcome) const {
    return counts_[static_cast<std::size_t>(outcome)];
  }

  [[nodiscard]] std::size_t total() const {
    std::size_t sum = 0;
    for (const std::size_t count : counts_) {
      sum += count;
    }
    return sum;
  }

 private:
  std::array<std::size_t, all_outcomes.size()> counts_{};
};

}  // namespace opbench
