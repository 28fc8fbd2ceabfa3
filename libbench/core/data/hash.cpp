#include "data/hash.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace opbench {

std::string hash_bytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_content(std::string content) {
  if (content.find('\0') != std::string::npos) {
    return hash_bytes(content);
  }
  const Text text({}, std::move(content));
  std::string_view rest = text.content();
  std::string unix_lines;
  for (std::size_t end = 0; (end = rest.find("\r\n")) != std::string_view::npos;) {
    unix_lines += rest.substr(0, end);
    rest.remove_prefix(end + 1);
  }
  return hash_bytes(unix_lines.empty() ? rest : unix_lines.append(rest));
}

}  // namespace opbench
