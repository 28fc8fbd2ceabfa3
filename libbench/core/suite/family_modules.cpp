#include "data/schema.hpp"
#include "process/helper.hpp"

#include <opbench/family.hpp>

#include <boost/dll/shared_library.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace opbench {

std::vector<std::string> bundled_families() {
  std::set<std::string> names;
  const Value& group = Schema::suite().definition()["properties"]["groups"]["items"];
  for (const auto& [key, rule] : group["properties"].members()) {
    if (rule["x-family"].is_text()) {
      names.insert(rule["x-family"].text());
    }
  }
  return {names.begin(), names.end()};
}

std::shared_ptr<const Family> load_family(const std::string& name) {
  const std::filesystem::path file = private_directory() / "families" / (name + ".so");
  if (name.find('/') != std::string::npos || !std::filesystem::exists(file)) {
    const std::vector<std::string> known = bundled_families();
    throw InputError(
        std::ranges::count(known, name) == 0
            ? fmt::format("there is no family {}{}", quote(name), suggest(name, known))
            : fmt::format("opbench was built without the libraries of the family {}", quote(name)));
  }
  // Never unloaded: its validators and exceptions may outlive any handle.
  const auto mode =
      boost::dll::load_mode::rtld_now | static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
  const auto module = std::make_shared<boost::dll::shared_library>(file, mode);
  return {module, module->get<const Family*()>("opbench_family_entry")()};
}

}  // namespace opbench
