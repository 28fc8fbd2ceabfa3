#include "process/scratch.hpp"

#include "process/system.hpp"

#include <sys/stat.h>

#include <cstdlib>

namespace opbench {
namespace {

namespace fs = std::filesystem;

void make_writable(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(folder, ignored))) {
    return;
  }
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    make_writable(entry);
  }
}

}  // namespace

fs::path temp_directory() {
  const char* chosen = std::getenv("TMPDIR");
  return fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  make_writable(path_);
  fs::remove_all(path_, ignored);
}

fs::path make_scratch_folder(const fs::path& parent) {
  std::string name = parent / "opbench-XXXXXX";
  checked(::mkdtemp(name.data()) == nullptr ? -1 : 0, "create a folder in " + parent.string());
  return name;
}

void renew_folder(const std::string& folder) {
  // One that is still empty is as good as new, and replacing it costs a fifth of a quick run.
  std::error_code failed;
  const fs::file_status status = fs::symlink_status(folder, failed);
  if (!fs::is_directory(status) || status.permissions() != fs::perms::owner_all ||
      !fs::is_empty(folder, failed)) {
    remove_folder(folder);
    checked(::mkdir(folder.c_str(), S_IRWXU), "create the run's folder");
  }
}

void remove_folder(const std::string& folder) {
  if (::rmdir(folder.c_str()) == -1 && errno != ENOENT) {
    make_writable(folder);
    fs::remove_all(folder);
  }
}

}  // namespace opbench
