#pragma once

#include <opbench/adapters.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace opbench {

/// The given folders, then $OPBENCH_PLUGIN_PATH, then the bundled plugins; all absolute.
PluginDirs search_path(const PluginDirs& given);

/// Each adapter's file, by name. The first folder that has a name wins.
std::map<std::string, std::filesystem::path> find_adapters(const PluginDirs& path);

}  // namespace opbench
