#pragma once

#include <opbench/value.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace opbench::test {

/// A folder that is removed with the object. Its name holds a space and an accent on purpose.
class TempDir {
 public:
  explicit TempDir(const std::string& name = "opbench tést");
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// Creates a file, with the folders above it, and returns its path.
  std::filesystem::path write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

std::filesystem::path source_dir();
std::filesystem::path build_dir();

/// $OPBENCH_CORPUS, or else ../shared/corpus beside the checkout. It may not exist.
std::filesystem::path corpus();

/// Each line of a text, parsed as JSON.
std::vector<Value> json_lines(const std::string& text);

/// The rows of a tab-separated file as objects of texts, keyed by its header. '#' starts a comment.
std::vector<Value> read_tsv(const std::filesystem::path& file);

}  // namespace opbench::test

#define SKIP_WITHOUT_CORPUS()                                          \
  if (!std::filesystem::exists(opbench::test::corpus())) {             \
    SKIP_TEST("there is no corpus; set OPBENCH_CORPUS to its folder"); \
  }
