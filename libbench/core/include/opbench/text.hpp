// What every reader of a text format needs. Plugins can use it without loading the core library.
#pragma once

#include <opbench/error.hpp>

#include <charconv>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opbench {

/// Files larger than this are refused unread.
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 30;

/// A text, and the name by which error messages refer to it.
class Text {
 public:
  /// Drops a byte-order mark. Throws InputError if the content is binary or UTF-16.
  Text(std::string name, std::string content);

  static Text read(const std::filesystem::path& file, std::size_t max_bytes = max_text_bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& content() const { return content_; }

 private:
  std::string name_;
  std::string content_;
};

/// Walks over a text's lines that are not blank, each trimmed, whatever their line ends.
class Lines {
 public:
  explicit Lines(const Text& text) : text_(text), rest_(text.content()) {}

  std::optional<std::string_view> next();

  /// The number of the line that next() last returned.
  [[nodiscard]] std::size_t number() const { return number_; }

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(text_.name(), number_, message);
  }

 private:
  const Text& text_;
  std::string_view rest_;
  std::size_t number_ = 0;
  std::size_t consumed_ = 0;
};

/// A file's exact bytes. Throws InputError if it cannot be read or is too large.
std::string read_bytes(const std::filesystem::path& file, std::size_t max_bytes = max_text_bytes);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// The pieces between any of the separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");

/// The text in single quotes, cut short if it is long: for quoting input in a message.
std::string quote(std::string_view text);

/// The text on one line that cannot steer a terminal: control characters become visible escapes.
std::string printable(std::string_view text);

/// The text as one word of a shell command, whatever it holds.
std::string shell_word(std::string_view text);

/// The whole of `text` as a number, in any locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* last = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), last, value);
  return error == std::errc() && stop == last ? std::optional(value) : std::nullopt;
}

/// Orders runs of digits by their value, so that p2 comes before p10.
bool natural_less(std::string_view left, std::string_view right);

/// "; did you mean 'x'?" if a known name is close to `name`, or else a list of the known names.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

}  // namespace opbench
