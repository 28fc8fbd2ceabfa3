#include "plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <utility>

namespace opbench::classical {
namespace {

constexpr auto npos = std::string_view::npos;

// How planners announce a plan amid their logs, with or without a ';' before it.
constexpr std::array<std::string_view, 7> announcements = {
    "ff: found legal plan", "ff: goal can be simplified to true",  // FF
    "plan found",           "solution found",                      // OPTIC, POPF, Madagascar
    "found plan",                                                  // ENHSP
    "plan computed",        "version lpg"};                        // LPG

// It follows other output on the same line.
constexpr std::string_view optic_announcement = ";;;; solution found";

// The headings of unified-planning, and the line with which Fast Downward ends a plan.
bool is_separator(std::string_view text) {
  return text == "sequentialplan:" || text == "timetriggeredplan:" ||
         (text.starts_with("cost = ") && text.ends_with(" cost)"));
}

constexpr std::array<bool, 256> ends_word = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c : {' ', '\t', ',', '(', ')', '[', ';'}) {
    table[c] = true;
  }
  return table;
}();

std::string_view first_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && !ends_word[static_cast<unsigned char>(text[size])]) {
    ++size;
  }
  return text.substr(0, size);
}

void skip_blanks(std::string_view& text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t' || text.front() == ',')) {
    text.remove_prefix(1);
  }
}

std::optional<double> finite_number(std::string_view text) {
  const std::optional<double> number = parse_number<double>(trim(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// The number of "3.5:" or "step 3:". In Madagascar's "step 3.10:", the part after the point counts
// on its own, so it comes after 3.9.
std::optional<double> leading_number(std::string_view text) {
  const std::size_t colon = text.front() == '(' ? npos : text.find(':');
  if (colon == npos) {
    return std::nullopt;
  }
  if (!text.starts_with("step")) {
    return finite_number(text.substr(0, colon));
  }
  const std::string_view number = text.substr(4, colon - 4);
  const std::size_t point = number.find('.');
  const auto whole = finite_number(number.substr(0, point));
  const auto part = point == npos ? 0 : finite_number(number.substr(point + 1));
  return whole && part ? std::optional(*whole + *part / (*part + 1)) : std::nullopt;
}

// Of "1.5", or of LPG's "d:1.5; c:0.1".
double bracketed_duration(std::string_view text) {
  text.remove_prefix(text.starts_with("d:") ? 2 : 0);
  return finite_number(text.substr(0, text.find(';'))).value_or(std::nan(""));
}

}  // namespace

bool Plan::is_numbered() const {
  return std::ranges::all_of(steps, [](const Step& step) { return step.time.has_value(); });
}

class PlanFile::Reader {
 public:
  Reader(PlanFile& file, const Task& task) : file_(file), task_(task), lines_(file.text_) {}

  void read() {
    // Growing would touch twice the memory, while reserved memory that stays unused costs nothing.
    const std::size_t size = std::min(file_.text_.content().size(), std::size_t{1} << 20);
    file_.plans_.emplace_back().steps.reserve(size / 16);
    file_.words_.reserve(size / 4);
    for (std::size_t previous = 0; const auto line = lines_.next(); previous = lines_.number()) {
      follows_break_ = follows_break_ || lines_.number() > previous + 1;
      std::string_view rest = *line;
      if (rest.ends_with(optic_announcement)) {
        read_remark(optic_announcement);
      } else if (inside_ || awaits_step_ || take_number(rest) || starts_step(rest)) {
        read_steps(rest);
      } else {
        read_remark(*line);
      }
    }
    if (file_.other_text_ && !file_.is_log_) {
      throw InputError(*file_.other_text_);
    }
    end_plan();
    if (file_.plans_.size() > 1) {
      file_.plans_.pop_back();
    }
  }

 private:
  Plan& plan() { return file_.plans_.back(); }
  [[nodiscard]] bool is_action(std::string_view word) const {
    return task_.action_names.find(word) != none;
  }

  [[nodiscard]] InputError expected_step(std::string_view found) const {
    return {file_.text_.name(), lines_.number(),
            fmt::format("expected a step such as '(move a b)', found {}", quote(found))};
  }

  bool take_number(std::string_view& rest) {
    const std::optional<double> number = leading_number(rest);
    if (number) {
      time_ = number;
      awaits_step_ = true;
      plan().is_counted = plan().is_counted || rest.starts_with("step");
      rest.remove_prefix(rest.find(':') + 1);
      skip_blanks(rest);
    }
    return number.has_value();
  }

  // In a log, other lines can look like steps, so there an unnumbered one must name an action.
  bool starts_step(std::string_view line) {
    const bool is_numbered = !plan().steps.empty() && plan().steps.back().time;
    const bool is_among_steps = !amid_text_ && (!file_.is_log_ || !is_numbered);
    if (line.front() == '(') {
      return is_among_steps || is_action(first_word(trim(line.substr(1))));
    }
    const std::string_view word = first_word(line);
    if (line.substr(word.size()).starts_with('(')) {
      return (is_among_steps && !file_.is_log_) || is_action(word);
    }
    return (line.front() == '[' && is_among_steps && !file_.is_log_) ||
           (word == line && is_action(word));
  }

  void read_remark(std::string_view line) {
    follows_break_ = true;
    const std::string_view text =
        line.substr(std::min(line.find_first_not_of("; \t"), line.size()));
    const bool announces = std::ranges::any_of(
        announcements, [&](std::string_view words) { return text.starts_with(words); });
    if (text == "plan computed:" && !task_.is_classical) {
      lines_.fail("LPG's log rounds the plan's times and durations; use the file that it writes");
    }
    if (announces || is_separator(text)) {
      end_plan();
      file_.is_log_ = file_.is_log_ || announces;
      amid_text_ = false;
    } else if (line.front() != ';') {
      // A step with a malformed time must not be passed over.
      const std::size_t open = line.find('(');
      if (std::isdigit(static_cast<unsigned char>(line.front())) != 0 && open != npos &&
          is_action(first_word(line.substr(open + 1)))) {
        throw expected_step(line);
      }
      amid_text_ = true;
      if (!file_.other_text_) {
        file_.other_text_ = expected_step(line);
      }
    }
  }

  void end_plan() {
    if (inside_) {
      file_.fail(plan().steps.back().line, "this step's '(' is never closed");
    }
    if (awaits_step_) {
      lines_.fail("the last step number has no step");
    }
    std::vector<Step>& steps = plan().steps;
    if (steps.empty()) {
      return;
    }
    // FF and LAPKT reach a disjunctive goal by an action of their own.
    if (steps.back().action == none && steps.back().word_count == 1 &&
        file_.words(steps.back()).front() == "reach-goal") {
      steps.pop_back();
    }
    file_.plans_.emplace_back();
  }

  void read_steps(std::string_view rest) {
    // Text in the middle of a plan could be a step that was not understood.
    if (amid_text_ && (!file_.is_log_ || !plan().steps.empty())) {
      throw file_.is_log_
          ? InputError(
                file_.text_.name(), lines_.number(),
                "this step follows text that is neither a step nor a known heading of a plan")
          : *file_.other_text_;
    }
    amid_text_ = false;
    if (!awaits_step_ && !inside_) {
      time_.reset();
    }
    while (!rest.empty() && rest.front() != ';') {
      rest = inside_ ? read_inside(rest) : read_outside(rest);
      skip_blanks(rest);
    }
  }

  void begin_step() {
    plan().steps.push_back({.line = lines_.number(),
                            .time = time_,
                            .first_word = static_cast<std::uint32_t>(file_.words_.size()),
                            .follows_break = std::exchange(follows_break_, false)});
    awaits_step_ = false;
  }

  std::string_view add_word(std::string_view rest) {
    const std::string_view word = first_word(rest);
    if (word.empty()) {
      throw expected_step(rest);
    }
    Step& step = plan().steps.back();
    if (step.word_count++ == 0) {
      step.action = task_.action_names.find(word);
    }
    file_.words_.push_back(word);
    rest.remove_prefix(word.size());
    skip_blanks(rest);
    return rest;
  }

  std::string_view read_outside(std::string_view rest) {
    if (rest.front() == '(') {
      begin_step();
      inside_ = true;
      return rest.substr(1);
    }
    if (const std::size_t end = rest.front() == '[' ? rest.find(']') : npos;
        end != npos && !plan().steps.empty()) {
      plan().steps.back().duration = bracketed_duration(rest.substr(1, end - 1));
      return rest.substr(end + (rest.substr(end).starts_with("])") ? 2 : 1));  // LPG adds a ')'
    }
    if (!awaits_step_ && take_number(rest)) {
      return rest;
    }
    if (awaits_step_ && (rest.starts_with("@planend") || rest.starts_with("-----waiting"))) {
      return read_wait(rest);
    }
    return read_unparenthesised(rest);
  }

  // ENHSP writes "3: @PlanEND", or "0: -----waiting---- [3]".
  std::string_view read_wait(std::string_view rest) {
    const std::size_t open = rest.find('[');
    const std::optional<double> until =
        open == npos ? time_ : finite_number(rest.substr(open + 1, rest.find(']') - open - 1));
    if (!until) {
      throw expected_step(rest);
    }
    plan().end = std::max(plan().end, *until);
    awaits_step_ = false;
    return {};
  }

  // Without parentheses, only an action's name tells a step from other words.
  std::string_view read_unparenthesised(std::string_view rest) {
    const std::string_view name = first_word(rest);
    const bool is_call = !name.empty() && rest.substr(name.size()).starts_with('(');
    if (!is_call && !is_action(name) && name != "reach-goal") {
      throw expected_step(rest);
    }
    begin_step();
    rest = add_word(rest);
    inside_ = rest.starts_with('(');
    if (inside_) {
      return rest.substr(1);
    }
    while (!rest.empty() && rest.front() != '[' && rest.front() != ';') {
      rest = add_word(rest);
    }
    return rest;
  }

  std::string_view read_inside(std::string_view rest) {
    if (rest.front() == '(') {
      lines_.fail("a step holds another '('; is a ')' missing before it?");
    }
    while (!rest.empty() && rest.front() != ')' && rest.front() != '(' && rest.front() != ';') {
      rest = add_word(rest);
    }
    if (!rest.starts_with(')')) {
      return rest;
    }
    if (plan().steps.back().word_count == 0) {
      lines_.fail("a step names no action");
    }
    inside_ = false;
    return rest.substr(1);
  }

  PlanFile& file_;
  const Task& task_;
  Lines lines_;
  std::optional<double> time_;  // the latest number on this line
  bool awaits_step_ = false;    // after a number
  bool inside_ = false;         // of a step's parentheses
  bool amid_text_ = false;
  bool follows_break_ = false;
};

PlanFile::PlanFile(const Text& text, const Task& task)
    : text_(text.name(), lower_case(text.content())) {
  Reader(*this, task).read();
}

}  // namespace opbench::classical
