// The part of a sweep's folder that is written once, before anything runs.
#pragma once

#include <opbench/adapters.hpp>
#include <opbench/request.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace opbench {

inline constexpr const char* manifest_file = "manifest.json";
inline constexpr const char* requests_file = "requests.jsonl";
inline constexpr const char* rows_file = "rows.jsonl";

/// How the requests were to be run.
struct SweepSettings {
  std::optional<std::size_t> limit = {};
  PluginDirs plugin_dirs = {};
  std::map<std::string, std::string> fingerprints = {};  ///< by configuration label
};

struct Manifest {
  SuiteInfo suite = {};
  std::string created_utc = {};
  std::size_t requests = 0;
  std::string requests_hash = {};
  std::vector<LeftOut> left_out = {};
  SweepSettings settings = {};
};

struct StoredSweep {
  RequestList list;
  SweepSettings settings;
};

/// Creates output/<suite>/<UTC stamp>/, whole or not at all, and returns it.
std::filesystem::path store_sweep(const std::filesystem::path& output, const RequestList& list,
                                  const SweepSettings& settings);

/// Throws InputError if the file does not fit its schema.
Manifest read_manifest(const std::filesystem::path& file);

/// Throws InputError if the folder is no sweep, or is damaged.
StoredSweep read_sweep(const std::filesystem::path& folder);

}  // namespace opbench
