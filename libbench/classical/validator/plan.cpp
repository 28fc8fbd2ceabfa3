#include "plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace opbench::classical {
namespace {

std::string_view after(std::string_view text, std::size_t position) {
  return position < text.size() ? text.substr(position + 1) : "";
}

std::optional<double> step_number(std::string_view prefix) {
  prefix.remove_prefix(prefix.starts_with("step") ? 4 : 0);
  const std::optional<double> number = parse_number<double>(trim(prefix));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

Plan::Plan(const Text& text) : text_(text.name(), lower_case(text.content())), lines_(text_) {
  while (const auto line = lines_.next()) {
    for (std::string_view rest = *line; !rest.empty() && rest.front() != ';';) {
      rest = trim(inside_ ? read_inside(rest) : read_outside(rest));
    }
  }
  if (inside_) {
    throw InputError(text_.name(), steps_.back().line, "this step's '(' is never closed");
  }
  if (time_) {
    lines_.fail("the last step number has no step");
  }
  if (std::ranges::all_of(steps_, [](const Step& step) { return step.time.has_value(); })) {
    std::ranges::sort(steps_, {},
                      [](const Step& step) { return std::pair(*step.time, step.first_word); });
  }
}

void Plan::begin_step() {
  steps_.push_back({.line = lines_.number(), .time = time_, .first_word = words_.size()});
  time_.reset();
}

std::string_view Plan::read_outside(std::string_view rest) {
  if (rest.front() == '(') {
    begin_step();
    inside_ = true;
    return rest.substr(1);
  }
  if (rest.front() == '[' && !steps_.empty() && rest.find(']') != std::string_view::npos) {
    return after(rest, rest.find(']'));
  }
  const std::size_t colon = rest.find(':');
  time_ = colon == std::string_view::npos ? std::nullopt : step_number(rest.substr(0, colon));
  if (!time_) {
    lines_.fail(fmt::format("expected a step such as '(move a b)', found {}", quote(rest)));
  }
  rest = after(rest, colon);
  const std::string_view bare = rest.substr(0, rest.find_first_of("()[;"));
  if (const auto words = split(bare); !words.empty()) {
    begin_step();
    words_.insert(words_.end(), words.begin(), words.end());
    steps_.back().word_count = words.size();
  }
  return rest.substr(bare.size());
}

std::string_view Plan::read_inside(std::string_view rest) {
  if (rest.front() == '(') {
    lines_.fail("a step holds another '('; is a ')' missing before it?");
  }
  if (rest.front() == ')') {
    if (steps_.back().word_count == 0) {
      lines_.fail("a step names no action");
    }
    inside_ = false;
    return rest.substr(1);
  }
  const auto ends_word = [](char c) {
    return c == ' ' || c == '\t' || c == '(' || c == ')' || c == ';';
  };
  words_.emplace_back(rest.begin(), std::ranges::find_if(rest, ends_word));
  ++steps_.back().word_count;
  return rest.substr(words_.back().size());
}

}  // namespace opbench::classical
