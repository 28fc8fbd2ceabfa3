#pragma once

#include <opbench/results.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace opbench::report {

/// Replaces absolute paths by relative ones that name no user.
class PrivatePaths {
 public:
  PrivatePaths() = default;

  /// Learns the folders of these results, whose sources have absolute paths.
  explicit PrivatePaths(const Results& results);

  /// Paths start at the source's suite. Without a source, they start at any suite that holds them.
  [[nodiscard]] std::string hide(std::string_view text, const Source* source) const;

 private:
  struct Folder {
    std::string path;
    std::string shown;  ///< empty if its name and those of its folders are hidden
    std::string suite;  ///< the folder of the suite that it belongs to; empty for any
  };

  void learn_folders(const Source& source);
  void learn_named_folders(const Value& keys, const std::filesystem::path& suite);
  void learn_folder(const std::filesystem::path& path, std::string shown, const std::string& suite);
  void learn_outside(std::filesystem::path path, const std::string& suite);

  [[nodiscard]] const Folder* folder_at(std::string_view text, const Source* source) const;
  [[nodiscard]] std::pair<std::size_t, const Folder*> folder_within(std::string_view text,
                                                                    std::size_t start,
                                                                    const Source* source) const;
  [[nodiscard]] std::string without_users(std::string_view path) const;
  [[nodiscard]] bool is_personal(const std::filesystem::path& path) const;
  [[nodiscard]] bool is_private_path(std::string_view path) const;
  [[nodiscard]] std::string shown_path(const Folder* folder, std::string_view path) const;

  std::vector<Folder> folders_;
  std::set<std::string, std::less<>> tops_;  ///< folders of the root that hold people's files
  std::set<std::string, std::less<>> users_;
};

}  // namespace opbench::report
