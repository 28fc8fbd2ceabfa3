#include "terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace opbench::driver {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

int colour_of(Outcome outcome) {
  constexpr int red = 31;
  constexpr int green = 32;
  constexpr int yellow = 33;
  if (outcome == Outcome::solved) {
    return green;
  }
  return outcome == Outcome::invalid || outcome == Outcome::error ? red : yellow;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && variable("TERM") != "dumb";
}

bool wants_colour(std::FILE* stream) { return is_terminal(stream) && variable("NO_COLOR").empty(); }

std::size_t terminal_width(std::FILE* stream) {
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

std::string describe(const OutcomeCounts& counts, bool colour) {
  std::string text;
  for (const Outcome outcome : all_outcomes) {
    if (counts[outcome] != 0) {
      const std::string part = fmt::format("{} {}", counts[outcome], to_string(outcome));
      text += text.empty() ? "" : ", ";
      text += colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour_of(outcome), part) : part;
    }
  }
  return text;
}

}  // namespace opbench::driver
