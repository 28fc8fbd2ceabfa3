#include "output.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace opbench::command {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{1} << 16;
constexpr std::size_t tail_bytes = 1024;

void keep_last(std::string& text, std::size_t bytes) {
  text.erase(0, text.size() - std::min(text.size(), bytes));
}

}  // namespace

Pattern::Pattern(const Value& expression) {
  RE2::Options options(RE2::Latin1);  // so that no byte of the output is invalid
  options.set_log_errors(false);
  options.set_never_nl(true);
  compiled_ = std::make_shared<const RE2>("(?m)" + expression.text(), options);
  if (!compiled_->ok()) {
    throw InputError(fmt::format("{} is no regular expression: {}", quote(expression.text()),
                                 compiled_->error()));
  }
}

bool Pattern::has_group() const { return compiled_->NumberOfCapturingGroups() > 0; }

std::optional<std::string> Pattern::last_match(std::string_view text) const {
  const re2::StringPiece all(text.data(), text.size());
  const int groups = has_group() ? 1 : 0;
  std::array<re2::StringPiece, 2> match;
  std::optional<std::string> last;
  for (std::size_t from = 0;
       from < text.size() &&
       compiled_->Match(all, from, text.size(), RE2::UNANCHORED, match.data(), 1 + groups);) {
    last = groups == 0 ? "1" : std::string(match[1]);
    from = std::max(from + 1, static_cast<std::size_t>(match[0].end() - all.begin()));
  }
  return last;
}

OutputScanner::OutputScanner(const Settings& settings, Report report) : report_(std::move(report)) {
  for (const auto& [name, rule] : settings["metrics"].members()) {
    if (rule.is_object() && rule.members().size() != (rule["scale"].is_null() ? 1U : 2U)) {
      throw InputError(
          fmt::format("the metric {} takes only the keys 'pattern' and 'scale'", quote(name)));
    }
    metrics_.push_back({name, Pattern(rule.is_object() ? rule["pattern"] : rule),
                        rule["scale"].is_null() ? 1 : rule["scale"].number()});
  }
  for (const auto& [expression, meaning] : settings["messages"].members()) {
    messages_.push_back({Pattern(expression), parse_meaning(meaning)});
  }
}

void OutputScanner::read(std::string_view bytes) {
  keep_last(tail_.append(bytes), tail_bytes);
  // A carriage return ends a line too, as in a progress display.
  std::ranges::replace_copy(bytes, std::back_inserter(unfinished_line_), '\r', '\n');
  const std::string_view lines =
      std::string_view(unfinished_line_).substr(0, unfinished_line_.rfind('\n') + 1);
  for (const Metric& metric : metrics_) {
    if (const auto value =
            parse_number<double>(trim(metric.pattern.last_match(lines).value_or("")))) {
      report_(metric.name, *value * metric.scale);
    }
  }
  for (Message& message : messages_) {
    message.seen = message.seen || message.pattern.last_match(lines);
  }
  keep_last(unfinished_line_, std::min(unfinished_line_.size() - lines.size(), max_line_bytes));
}

std::optional<Meaning> OutputScanner::meaning() const {
  const auto seen = std::ranges::find(messages_, true, &Message::seen);
  return seen == messages_.end() ? std::nullopt : std::optional(seen->meaning);
}

}  // namespace opbench::command
