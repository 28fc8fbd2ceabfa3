#pragma once

#include "adapters/adapter_file.hpp"
#include "data/file_hashes.hpp"
#include "outcome/decision.hpp"
#include "validation/judge.hpp"
#include "worker/client.hpp"

#include <opbench/adapters.hpp>

#include <algorithm>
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
  std::string build = {};
  Value patterns = {};  ///< those of an external program's metrics
  double least_timeout_s = 0;
  std::string second_opinion_hash = {};
  std::vector<std::pair<std::filesystem::path, std::string>> files = {};  ///< with their hashes
  std::optional<SecondOpinion> second_opinion = {};

  [[nodiscard]] bool uses_gpu() const { return std::ranges::count(claims, "gpu") != 0; }

  /// Changes whenever one of the files behind the configuration does.
  [[nodiscard]] std::string fingerprint() const;
};

/// Finds adapters and questions them, through the worker.
class Catalog {
 public:
  Catalog(const PluginDirs& given, std::filesystem::path suite_directory, WorkerClient& worker,
          FileHashes& hashes);

  [[nodiscard]] std::vector<std::string> names() const;

  /// Any name or path has a description; that of an absent or broken adapter holds the obstacle.
  const AdapterInfo& describe(const std::string& name);

  /// The file of a described adapter, or null if it is a plugin or does not load.
  [[nodiscard]] const AdapterFile* adapter_file(const std::string& name) const;

  /// Throws InputError if the adapter loads and refuses the configuration.
  Readiness probe(PlannerEntry entry, const Problem& example);

  /// The same, along with the group's external validator.
  Readiness prepare(const PlannerEntry& entry, const Problem& example);

 private:
  /// What a plugin's worker keeps in memory between runs.
  struct Loading {
    std::vector<std::string> preloaded;  ///< libraries
    bool prepares = false;
  };

  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const;
  void add_own_file(AdapterInfo& adapter, const std::filesystem::path& file);
  void load_plugin(AdapterInfo& adapter);
  void load_adapter_file(AdapterInfo& adapter);
  void ask_plugin(Readiness& readiness);

  PluginDirs path_;
  std::filesystem::path suite_directory_;
  std::map<std::string, std::filesystem::path> files_;
  WorkerClient& worker_;
  FileHashes& hashes_;
  std::map<std::string, AdapterInfo> described_;
  std::map<std::string, AdapterFile> adapter_files_;
  std::map<std::string, Loading> loading_;  ///< by plugin
  std::map<std::string, decltype(Readiness::files)>
      own_files_;  ///< each adapter's file, with the libraries or adapter files that are part of it
};

}  // namespace opbench
