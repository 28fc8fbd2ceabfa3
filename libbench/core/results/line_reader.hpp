#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace opbench {

/// Walks over the lines of a file of any size that are not blank, each trimmed and without the
/// byte-order mark that concatenating files may leave there.
class LineReader {
 public:
  /// This and next() throw InputError if the file cannot be read.
  explicit LineReader(const std::filesystem::path& file, std::uint64_t from = 0);

  /// The text lasts until the next call.
  std::optional<std::string_view> next();

  /// Of the line that next() last returned: its number, and whether it has a line end.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] bool ended() const { return ended_; }

  /// The bytes before the next line.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

 private:
  bool refill();

  std::string name_;
  std::ifstream stream_;
  std::string buffer_;
  std::string_view rest_;
  std::size_t number_ = 0;
  std::uint64_t offset_ = 0;
  bool ended_ = true;
};

}  // namespace opbench
