#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <tuple>
#include <unordered_map>

namespace opbench {

/// The content hashes of files. A file is read again only if the system says that it was touched,
/// so asking before every run is cheap.
class FileHashes {
 public:
  /// Throws InputError if the file cannot be read.
  const std::string& operator()(const std::filesystem::path& file);

 private:
  struct Known {
    std::tuple<std::uint64_t, std::int64_t, std::int64_t, std::int64_t> stamp;
    std::string hash;
  };
  std::unordered_map<std::string, Known> known_;
};

}  // namespace opbench
