#include "report/site/anonymiser/private_paths.hpp"

#include "report/names.hpp"
#include "report/site/anonymiser/word_bounds.hpp"
#include "report/site/suite_text.hpp"

#include <opbench/text.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace opbench::report {
namespace {

namespace fs = std::filesystem;

constexpr auto npos = std::string_view::npos;

std::size_t depth_of(std::string_view path) {
  return static_cast<std::size_t>(std::ranges::count(path, '/'));
}

/// Is the slash at this place the start of an absolute path, and not the middle of a relative one?
bool starts_path(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  if (before.empty() || before.ends_with("file://") || before.ends_with("...")) {
    return true;
  }
  // As in ${CORPUS}/maps and $(pwd)/maps.
  if (before.back() == '}' || before.back() == ')') {
    return text.substr(at).starts_with("/home/") || text.substr(at).starts_with("/Users/");
  }
  return (!is_in_name(before.back()) && before.back() != '/') || ends_in_markup(before);
}

/// The end of the path that goes on at `from`, without a sentence's full stop.
std::size_t end_of_path(std::string_view text, std::size_t from) {
  std::size_t end = from;
  while (end < text.size() && (is_in_name(text[end]) || text[end] == '/')) {
    ++end;
  }
  while (end > from && text[end - 1] == '.') {
    --end;
  }
  return end;
}

/// These are the same on every machine, and a suite that names them must still run.
bool is_system_path(std::string_view path) {
  constexpr std::array folders{"/bin/",     "/dev/",     "/lib/",       "/proc/",       "/sys/",
                               "/usr/bin/", "/usr/lib/", "/usr/share/", "/usr/include/"};
  return std::ranges::any_of(folders, [&](const char* one) { return path.starts_with(one); }) &&
         !path.starts_with("/dev/shm/");
}

/// As /home/NAME is, whose last part is a user's name.
bool is_home_folder(const fs::path& path) {
  const std::string above = lower_case(path.parent_path().filename().native());
  return above == "home" || above == "users" || above == "user";
}

std::string without_final_slash(const fs::path& path) {
  return (path / "").lexically_normal().parent_path();
}

}  // namespace

PrivatePaths::PrivatePaths(const Results& results)
    : tops_{"home", "Users", "root", "tmp", "scratch", "mnt", "opt", "data"} {
  if (const char* user = std::getenv("USER")) {
    users_.emplace(user);
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') {
    learn_folder(home, "", "");
    users_.insert(fs::path(without_final_slash(home)).filename());
  }
  users_.erase("root");
  users_.erase("");
  for (const Source& source : results.sources) {
    learn_folders(source);
  }
}

void PrivatePaths::learn_folders(const Source& source) {
  const fs::path& suite = source.suite.directory;
  learn_folder(source.file.parent_path(), "", "");
  if (source.sweep.empty()) {
    return;
  }
  learn_folder(suite, ".", suite);
  const std::string sweep = without_final_slash(source.sweep);
  if (const Folder* above = folder_at(sweep, &source); above == nullptr || above->shown != ".") {
    learn_folder(sweep, "results" / fs::path(source.suite.name) / fs::path(sweep).filename(), "");
  }
  learn_named_folders(suite_keys(source.suite), suite);
  for (const fs::path& plugins : source.plugin_dirs) {
    learn_outside(plugins, suite);
  }
}

// What a suite names keeps its place beside the suite, so that the suite's text still runs.
void PrivatePaths::learn_named_folders(const Value& keys, const fs::path& suite) {
  if (keys.is_array()) {
    std::ranges::for_each(keys.items(), [&](const Value& one) { learn_named_folders(one, suite); });
  } else if (keys.is_object()) {
    for (const auto& member : keys.members()) {
      learn_named_folders(member.second, suite);
    }
  } else if (keys.is_text()) {
    const std::string& given = keys.text();
    const std::size_t glob = given.find_first_of("*?[{$");
    const std::string fixed = glob == npos ? given : given.substr(0, given.rfind('/', glob));
    if (given.starts_with("../")) {
      learn_folder(suite / fixed, without_final_slash(fixed), suite);
    } else if (given.starts_with('/') && is_private_path(given)) {
      learn_outside(fixed, suite);
    }
  }
}

void PrivatePaths::learn_outside(fs::path path, const std::string& suite) {
  path = without_final_slash(path);
  // A file needs its neighbours, as a scenario needs its map.
  if (path.has_extension() && depth_of(path.native()) > 2) {
    path = path.parent_path();
  }
  UniqueNames names;
  for (const Folder& folder : folders_) {
    if (folder.suite == suite && !folder.shown.empty() &&
        (path.native() + "/").starts_with(folder.path + "/")) {
      return;
    }
    if (folder.suite == suite) {
      names.take(folder.shown);
    }
  }
  learn_folder(path, names.take("outside" / (is_personal(path) ? "folder" : path.filename())),
               suite);
}

void PrivatePaths::learn_folder(const fs::path& path, std::string shown, const std::string& suite) {
  for (fs::path next = without_final_slash(path); next.is_absolute() && next.has_relative_path();
       next = next.parent_path(), shown.clear()) {
    if (is_home_folder(next)) {
      users_.insert(next.filename());
    }
    if (depth_of(next.native()) == 1) {
      tops_.insert(next.filename());
    }
    const auto is_same = [&](const Folder& folder) {
      return folder.path == next && folder.shown.empty() == shown.empty() &&
             (shown.empty() || folder.suite == suite);
    };
    if ((!shown.empty() || depth_of(next.native()) > 1) &&
        std::ranges::none_of(folders_, is_same)) {
      folders_.push_back({next, shown, shown.empty() ? "" : suite});
    }
  }
}

// The longest that has a name to show, or else the longest.
const PrivatePaths::Folder* PrivatePaths::folder_at(std::string_view text,
                                                    const Source* source) const {
  const auto merit = [](const Folder& folder) {
    return std::pair(!folder.shown.empty(), folder.path.size());
  };
  const Folder* best = nullptr;
  for (const Folder& folder : folders_) {
    const std::size_t size = folder.path.size();
    if (text.starts_with(folder.path) && (end_of_path(text, size) == size || text[size] == '/') &&
        (source == nullptr || folder.suite.empty() || folder.suite == source->suite.directory) &&
        (best == nullptr || merit(folder) > merit(*best))) {
      best = &folder;
    }
  }
  return best;
}

// Near the root, folders are mostly named after people, groups and projects.
bool PrivatePaths::is_personal(const fs::path& path) const {
  return depth_of(path.native()) <= 2 || users_.contains(path.filename().native()) ||
         is_home_folder(path);
}

// Two slashes alone are as likely a command of sed, or a pattern.
bool PrivatePaths::is_private_path(std::string_view path) const {
  const std::size_t second = path.find('/', 1);
  return second != npos && second > 1 && !is_system_path(path) &&
         (depth_of(path) > 2 || tops_.contains(path.substr(1, second - 1)));
}

std::string PrivatePaths::shown_path(const Folder* folder, std::string_view path) const {
  if (folder == nullptr || folder->shown.empty()) {
    const fs::path whole = without_final_slash(path);
    const bool hidden = is_personal(whole) || (folder != nullptr && folder->path == whole);
    return hidden ? "outside" : "outside" / whole.filename();
  }
  return folder->shown + without_users(path.substr(folder->path.size()));
}

std::string PrivatePaths::without_users(std::string_view path) const {
  std::string shown;
  while (!path.empty()) {
    const std::string_view name = path.substr(1, path.find('/', 1) - 1);
    shown.append("/").append(users_.contains(name) ? "user" : name);
    path.remove_prefix(name.size() + 1);
  }
  return shown;
}

// A run gets its inputs under their whole old paths, as in /tmp/RUN/inputs/home/NAME/suite/FILE.
std::pair<std::size_t, const PrivatePaths::Folder*> PrivatePaths::folder_within(
    std::string_view text, std::size_t start, const Source* source) const {
  for (std::size_t at = start, end = end_of_path(text, start); at < end;
       at = text.find('/', at + 1)) {
    const Folder* folder = folder_at(text.substr(at), source);
    // A path of one name could be a mere word, unless it stands where a path can start.
    if (folder != nullptr && (depth_of(folder->path) > 1 || starts_path(text, at))) {
      return {at, folder};
    }
  }
  return {start, nullptr};
}

std::string PrivatePaths::hide(std::string_view text, const Source* source) const {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = text.find('/'); at != npos; at = text.find('/', at + 1)) {
    at += text.substr(at).starts_with("///") ? 2 : 0;  // as in file:///home
    const bool is_absolute = starts_path(text, at);
    const auto [start, folder] = folder_within(text, at, source);
    const std::size_t end =
        end_of_path(text, start + (folder == nullptr ? 1 : folder->path.size()));
    const std::string_view path = text.substr(start, end - start);
    if (folder != nullptr || (is_absolute && is_private_path(path))) {
      result.append(text.substr(copied, (is_absolute ? at : start) - copied))
          .append(shown_path(folder, path));
      copied = end;
    } else if (std::string hidden = without_users(path); hidden != path) {
      // A message that quotes the end of an output may begin in the middle of a path.
      result.append(text.substr(copied, at - copied)).append(hidden);
      copied = end;
    }
    at = end - 1;
  }
  return result.append(text.substr(copied));
}

}  // namespace opbench::report
