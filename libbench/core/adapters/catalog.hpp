#pragma once

#include "data/file_hashes.hpp"
#include "run/decision.hpp"
#include "run/worker_client.hpp"

#include <opbench/adapters.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace opbench {

/// All that is known of a configuration once its plugin has been probed.
struct Readiness {
  std::optional<Obstacle> obstacle = {};
  PluginCall call = {};
  std::vector<std::string> claims = {};
  Value package_versions = {};
  std::string plugin_version = {};
  std::string plugin_hash = {};
  std::string program_hash = {};
  std::vector<std::pair<std::filesystem::path, std::string>> files = {};  ///< with their hashes

  /// Changes whenever one of the files behind the configuration does.
  [[nodiscard]] std::string fingerprint() const;
};

/// Finds adapters and questions them, through the worker.
class Catalog {
 public:
  Catalog(const PluginDirs& given, WorkerClient& worker, FileHashes& hashes);

  [[nodiscard]] std::vector<std::string> names() const;

  /// Any name has a description; that of an absent or broken adapter holds the obstacle.
  const AdapterInfo& describe(const std::string& name);

  /// Throws InputError if the adapter loads and refuses the configuration.
  Readiness probe(const Configuration& configuration, const std::string& family,
                  const std::filesystem::path& suite_directory);

 private:
  void load(AdapterInfo& adapter);
  void ask_plugin(Readiness& readiness);

  PluginDirs path_;
  std::map<std::string, std::filesystem::path> files_;
  WorkerClient& worker_;
  FileHashes& hashes_;
  std::map<std::string, AdapterInfo> described_;
};

}  // namespace opbench
