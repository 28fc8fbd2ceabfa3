// Where a name or a path begins and ends in a planner's output.
#pragma once

#include <string_view>

namespace opbench::report {

inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

inline bool is_in_name(char c) {
  return is_alphanumeric(c) || (c & 0x80) != 0 ||
         std::string_view("._-+~@%*?").find(c) != std::string_view::npos;
}

/// Does the text end in a terminal's colour, in an escape such as \n, or in an option such as -I?
inline bool ends_in_markup(std::string_view text) {
  if (text.size() < 2 || !is_letter(text.back())) {
    return false;
  }
  const std::string_view rest = text.substr(0, text.size() - 1);
  const std::size_t other = rest.find_last_not_of("0123456789;");
  return rest.ends_with('\\') || rest == "-" || rest.ends_with(" -") || rest.ends_with("\"-") ||
         (other != std::string_view::npos && rest[other] == '[');
}

}  // namespace opbench::report
