#include "family/selection.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace opbench::motion {
namespace {

std::regex compiled(const Group& group, const Value& pattern) {
  constexpr std::size_t max_pattern = 4096;  // std::regex takes stack for each character
  if (pattern.is_text() && pattern.text().size() > max_pattern) {
    group.refuse(pattern, fmt::format("a pattern may have at most {} characters", max_pattern));
  }
  try {
    return std::regex(pattern.is_null() ? R"([\s\S]*)" : pattern.text());
  } catch (const std::regex_error& error) {
    group.refuse(pattern, quote(pattern.text()) + " is not a regular expression: " + error.what());
  }
}

}  // namespace

std::vector<Entry> select(Group& group, const std::string& kind) {
  constexpr std::size_t max_name = 200;  // std::regex takes stack for each character
  const Value& pattern = group.keys()["select"][kind];
  const std::regex wanted = compiled(group, pattern);
  std::vector<std::string> keys{kind};
  if (!pattern.is_null() && (kind == "goal_constraints" || kind == "path_constraints")) {
    keys.emplace_back("constraints");
  }
  std::vector<Entry> entries;
  for (const std::string& key : keys) {
    for (const auto& [name, given] : group.keys()[key].members()) {
      if (name.empty() || name.size() > max_name) {
        group.refuse(given, "a name must have from 1 to 200 characters");
      }
      if (key != kind && !group.keys()[kind][name].is_null()) {
        group.refuse(given, quote(name) + " is also the name of one of " + quote(kind));
      }
      Entry entry{name, fmt::format("{}.{}", key, name), &given};
      if (std::regex_match(name, wanted)) {
        entries.push_back(std::move(entry));
      } else {
        group.leave_out({entry.from, fmt::format("the pattern {} for {} does not match it",
                                                 quote(pattern.text()), kind)});
      }
    }
  }
  if (kind != "queries") {
    std::ranges::sort(entries, {}, &Entry::name);
  }
  return entries;
}

}  // namespace opbench::motion
