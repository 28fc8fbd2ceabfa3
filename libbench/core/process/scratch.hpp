#pragma once

#include <filesystem>
#include <string>

namespace opbench {

/// Creates a folder that only this user can enter, with a name of its own, under `parent`.
std::filesystem::path make_scratch_folder(const std::filesystem::path& parent);

/// Makes sure that an empty folder of this name is there.
void renew_folder(const std::string& folder);

/// Removes a folder with whatever a planner left in it, read-only folders too.
void remove_folder(const std::string& folder);

}  // namespace opbench
