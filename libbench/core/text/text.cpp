#include <opbench/text.hpp>

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <numeric>
#include <system_error>

namespace opbench {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Text::Text(std::string name, std::string content)
    : name_(std::move(name)), content_(std::move(content)) {
  if (content_.find('\0') != std::string::npos) {
    throw InputError(name_, 0, "holds NUL bytes, so it is binary or UTF-16; save it as UTF-8");
  }
  if (content_.starts_with("\xEF\xBB\xBF")) {
    content_.erase(0, 3);
  }
}

Text Text::read(const std::filesystem::path& file, std::size_t max_bytes) {
  return {file.string(), read_bytes(file, max_bytes)};
}

std::string read_bytes(const std::filesystem::path& file, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return InputError(file.string(), 0, std::generic_category().message(errno));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rbe"),
                                                               std::fclose);
  if (!stream) {
    throw unreadable();
  }
  // The size is only a hint: pipes and the files under /proc have none.
  std::error_code no_size;
  const std::size_t size = std::filesystem::file_size(file, no_size);
  std::size_t expected = no_size ? 0 : size;
  std::string bytes;
  while (expected <= max_bytes) {
    const std::size_t filled = bytes.size();
    bytes.resize(std::max({expected + 1, std::min(2 * filled, max_bytes + 1), std::size_t{256}}));
    expected = filled + std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream.get());
    if (std::ferror(stream.get()) != 0) {
      throw unreadable();
    }
    if (expected < bytes.size() && expected <= max_bytes) {
      bytes.resize(expected);
      return bytes;
    }
  }
  throw InputError(file.string(), 0, fmt::format("is over the limit of {} MiB", max_bytes >> 20));
}

std::optional<std::string_view> Lines::next() {
  while (!rest_.empty()) {
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin());
    const std::string_view line = trim(rest_.substr(0, length));
    rest_.remove_prefix(length);
    rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
    ++consumed_;
    if (!line.empty()) {
      number_ = consumed_;
      return line;
    }
  }
  return std::nullopt;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lowered;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    // U+0080 to U+009F are controls too, and U+009B starts an escape sequence.
    const bool wide = byte(i) == 0xC2 && i + 1 < text.size() && (byte(i + 1) & 0xE0) == 0x80;
    if (text[i] == '\n' || text[i] == '\t') {
      shown += ' ';
    } else if (wide || byte(i) < 0x20 || byte(i) == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte(wide ? ++i : i));
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  if (!text.empty() && text.find_first_not_of(safe) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return word + "'";
}

bool natural_less(std::string_view left, std::string_view right) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto take_number = [](std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(digits.size(), digits);
  };
  std::string_view a = left;
  std::string_view b = right;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      if (const auto order = take_number(a) <=> take_number(b); std::is_neq(order)) {
        return std::is_lt(order);
      }
    } else if (a[0] != b[0]) {
      return a.substr(0, 1) < b.substr(0, 1);
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? left < right : a.empty();
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) {
    return "; there are none";
  }
  const std::string typed = lower_case(name.substr(0, 100));
  const auto distance = [&](const std::string& other) {
    return edit_distance(typed, lower_case(other));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, typed.size() / 3)) {
    return fmt::format("; did you mean '{}'?", nearest);
  }
  return fmt::format("; known: {}", fmt::join(known, ", "));
}

}  // namespace opbench
