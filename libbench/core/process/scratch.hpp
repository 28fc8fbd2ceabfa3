#pragma once

#include <filesystem>
#include <string>

namespace opbench {

/// $TMPDIR, or /tmp.
std::filesystem::path temp_directory();

/// Creates a folder that only this user can enter, with a name of its own, under `parent`.
std::filesystem::path make_scratch_folder(const std::filesystem::path& parent);

/// Makes sure that an empty folder of this name is there.
void renew_folder(const std::string& folder);

/// Removes a folder with whatever a planner left in it, read-only folders too.
void remove_folder(const std::string& folder);

/// A scratch folder under temp_directory() that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder() : path_(make_scratch_folder(temp_directory())) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace opbench
