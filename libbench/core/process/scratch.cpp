#include "process/scratch.hpp"

#include "process/system.hpp"

#include <sys/stat.h>

#include <cstdlib>
#include <deque>
#include <vector>

namespace opbench {
namespace fs = std::filesystem;

fs::path temp_directory() {
  const char* chosen = std::getenv("TMPDIR");
  return fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

ScratchFolder::~ScratchFolder() {
  try {
    remove_folder(path_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nobody is left to tell
  }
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

// fs::remove_all fails on a read-only folder, and on a tree deeper than a path can be long or than
// files can be open. So each inner folder is unlocked and moved to the top before it is emptied.
void remove_folder(const std::string& folder) {
  if (::rmdir(folder.c_str()) == 0 || errno == ENOENT) {
    return;
  }
  const auto unlock = [](const fs::path& path) {
    const bool is_folder = fs::is_directory(fs::symlink_status(path));
    if (is_folder) {
      fs::permissions(path, fs::perms::owner_all);
    }
    return is_folder;
  };
  std::deque<fs::path> left;
  if (unlock(folder)) {
    left.emplace_back(folder);
  }
  for (std::size_t moved = 0; !left.empty(); left.pop_front()) {
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(left.front()), {})) {
      if (!unlock(entry)) {
        fs::remove(entry);
      } else if (left.front() == folder) {
        left.push_back(entry);
      } else {
        fs::path free;
        while (fs::exists(fs::symlink_status(free = folder / fs::path(std::to_string(moved++))))) {
        }
        fs::rename(entry, left.emplace_back(free));
      }
    }
  }
  fs::remove_all(folder);
}

}  // namespace opbench
