#pragma once

#include <opbench/text.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace opbench::classical {

/// The steps of a plan file, as words in lower case. A step is "(action object...)". It may follow
/// a number such as "3:" or "step 0.5:", and then needs no parentheses. Comments and durations in
/// square brackets are passed over.
class Plan {
 public:
  struct Step {
    std::size_t line = 0;
    std::optional<double> time = {};
    std::size_t first_word = 0;
    std::size_t word_count = 0;
  };

  /// Throws InputError if the text is not a plan.
  explicit Plan(const Text& text);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  /// In the order of their numbers if all have one, and otherwise as written.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

  /// The action's name, then its arguments.
  [[nodiscard]] std::span<const std::string_view> words(const Step& step) const {
    return std::span(words_).subspan(step.first_word, step.word_count);
  }

 private:
  std::string_view read_outside(std::string_view rest);
  std::string_view read_inside(std::string_view rest);
  void begin_step();

  Text text_;
  Lines lines_;
  std::vector<Step> steps_;
  std::vector<std::string_view> words_;
  std::optional<double> time_;  // the number that waits for its step
  bool inside_ = false;         // of a step's parentheses
};

}  // namespace opbench::classical
