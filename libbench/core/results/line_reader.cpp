#include "results/line_reader.hpp"

#include <opbench/text.hpp>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace opbench {

LineReader::LineReader(const std::filesystem::path& file, std::uint64_t from)
    : name_(file), stream_(file, std::ios::binary), offset_(from) {
  if (!stream_) {
    throw InputError(name_, 0, std::generic_category().message(errno));
  }
  stream_.seekg(static_cast<std::streamoff>(from));
  buffer_.resize(std::size_t{1} << 17);
  rest_ = std::string_view(buffer_).substr(0, 0);
}

std::optional<std::string_view> LineReader::next() {
  while (!rest_.empty() || refill()) {
    const std::size_t end = rest_.find('\n');
    if (end == std::string_view::npos && refill()) {
      continue;
    }
    ended_ = end != std::string_view::npos;
    std::string_view line = rest_.substr(0, ended_ ? end + 1 : end);
    rest_.remove_prefix(line.size());
    offset_ += line.size();
    if (++number_ == 1 && (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))) {
      throw InputError(name_, 0, "is UTF-16; save it as UTF-8");
    }
    line = trim(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (!line.empty()) {
      return line;
    }
  }
  return std::nullopt;
}

bool LineReader::refill() {
  constexpr std::size_t longest_line = std::size_t{256} << 20;
  const std::size_t kept = rest_.size();
  if (kept >= longest_line) {
    throw InputError(name_, number_ + 1, "the line is over the limit of 256 MiB");
  }
  std::memmove(buffer_.data(), rest_.data(), kept);
  if (kept == buffer_.size()) {
    buffer_.resize(2 * kept);
  }
  stream_.read(buffer_.data() + kept, static_cast<std::streamsize>(buffer_.size() - kept));
  if (stream_.bad()) {
    throw InputError(name_, 0, std::generic_category().message(errno));
  }
  rest_ = {buffer_.data(), kept + static_cast<std::size_t>(stream_.gcount())};
  return rest_.size() > kept;
}

}  // namespace opbench
