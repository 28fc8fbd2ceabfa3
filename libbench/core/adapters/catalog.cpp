#include "adapters/catalog.hpp"

#include "adapters/binding.hpp"
#include "data/hash.hpp"
#include "process/search_path.hpp"
#include "process/wire.hpp"
#include "requests/identity.hpp"
#include "requests/paths.hpp"
#include "validation/external_validator.hpp"

#include <fmt/format.h>

namespace opbench {
namespace {

/// Is it a library that came with the plugin, rather than with the system or with opbench?
bool is_own_library(const std::filesystem::path& library) {
  return library.is_absolute() && !library.native().starts_with("/lib") &&
         !library.native().starts_with("/usr/lib") &&
         !library.filename().native().starts_with("libopbench");
}

/// The libraries that the worker's last job listed after the plugin, which brought them in.
std::vector<std::string> libraries_of(const std::string& plugin, const WorkerClient& worker) {
  std::vector<std::string> loaded;
  worker.for_each_entry([&](const JournalEntry& entry) {
    if (entry.kind == Entry::Kind::library) {
      loaded.push_back(worker.content_of(entry));
    }
  });
  const auto own = std::ranges::find(loaded, plugin);
  return {own == loaded.end() ? own : own + 1, loaded.end()};
}

void add_claims(const Value& added, std::vector<std::string>& claims) {
  for (const Value& claim : added.items()) {
    if (std::ranges::count(claims, claim.text()) == 0) {
      claims.push_back(claim.text());
    }
  }
}

}  // namespace

std::string Readiness::fingerprint() const {
  std::string hashes;
  for (const auto& [file, hash] : files) {
    hashes += (hashes.empty() ? "" : " ") + hash;
  }
  return hashes + (package_versions.is_null() ? "" : " " + package_versions.json());
}

Catalog::Catalog(const PluginDirs& given, std::filesystem::path suite_directory,
                 WorkerClient& worker, FileHashes& hashes)
    : path_(search_path(given)),
      suite_directory_(std::move(suite_directory)),
      files_(find_files(path_, {".so", ".yaml"})),
      worker_(worker),
      hashes_(hashes) {}

std::vector<std::string> Catalog::names() const {
  std::vector<std::string> all;
  all.reserve(files_.size());
  for (const auto& [name, file] : files_) {
    all.push_back(name);
  }
  return all;
}

std::filesystem::path Catalog::file_of(const std::string& name) const {
  if (const auto found = files_.find(name); found != files_.end()) {
    return found->second;
  }
  if (is_adapter_path(name)) {
    return resolve_path(name, suite_directory_);
  }
  const std::vector<std::string> folders(path_.begin(), path_.end());
  throw InputError(fmt::format("there is no {0}.so or {0}.yaml in {1}{2}", name,
                               fmt::join(folders, " or "), suggest(name, names())));
}

const AdapterInfo& Catalog::describe(const std::string& name) {
  const auto [entry, is_new] = described_.try_emplace(name, AdapterInfo{.name = name});
  AdapterInfo& adapter = entry->second;
  if (!is_new) {
    return adapter;
  }
  try {
    adapter.file = file_of(name);
    adapter.hash = hashes_(adapter.file);
    own_files_[name] = {{adapter.file, adapter.hash}};
    if (adapter.file.extension() == ".so") {
      load_plugin(adapter);
    } else {
      load_adapter_file(adapter);
    }
  } catch (const InputError& error) {
    adapter.obstacle = error.what();
  }
  return adapter;
}

const AdapterFile* Catalog::adapter_file(const std::string& name) const {
  const auto found = adapter_files_.find(name);
  return found == adapter_files_.end() ? nullptr : &found->second;
}

void Catalog::add_own_file(AdapterInfo& adapter, const std::filesystem::path& file) {
  adapter.hash =
      hash_bytes(adapter.hash + own_files_[adapter.name].emplace_back(file, hashes_(file)).second);
}

void Catalog::load_adapter_file(AdapterInfo& adapter) {
  const AdapterFile file(adapter.file);
  const AdapterInfo& runner = describe(file.plugin());
  if (!runner.obstacle.empty() || runner.file.extension() != ".so") {
    throw InputError(adapter.file, 0,
                     fmt::format("it needs the plugin {}.so. {}", runner.name, runner.obstacle));
  }
  for (const std::filesystem::path& base : file.bases()) {
    add_own_file(adapter, base);
  }
  adapter.version = runner.version;
  adapter.planners = file.planners();
  adapter_files_.emplace(adapter.name, file);
}

void Catalog::load_plugin(AdapterInfo& adapter) {
  Job job{.kind = Job::Kind::describe};
  job.call.plugin = adapter.file;
  const JobReport report = worker_.run(job);
  if (report.termination.ending == Ending::load_failed) {
    const bool names_it = report.reason.starts_with(adapter.file.native());
    throw names_it ? InputError(report.reason) : InputError(adapter.file, 0, report.reason);
  }
  if (report.termination.ending != Ending::returned) {
    throw InputError(adapter.file, 0, describe_ending(report));
  }
  Loading& loading = loading_[adapter.file];
  worker_.for_each_entry([&](const JournalEntry& entry) {
    if (entry.kind == Entry::Kind::description) {
      const std::string content = worker_.content_of(entry);
      std::string_view description = content;
      wire::take(description, adapter);
    }
    loading.prepares |= entry.kind == Entry::Kind::prepares;
  });
  const std::vector<std::string> libraries = libraries_of(adapter.file, worker_);
  for (const std::string& library : libraries) {
    if (is_own_library(library)) {
      add_own_file(adapter, library);
    }
  }
  if (loading.prepares) {
    loading.preloaded = libraries;
  }
}

Readiness Catalog::probe(PlannerEntry entry, const Problem& example) {
  Configuration& configuration = entry.configuration;
  const AdapterInfo& adapter = describe(configuration.adapter);
  Readiness readiness{.plugin_version = adapter.version,
                      .plugin_hash = adapter.hash,
                      .files = own_files_[adapter.name]};
  if (!adapter.obstacle.empty()) {
    readiness.obstacle = {Outcome::not_installed, adapter.obstacle};
    return readiness;
  }
  PlannerInfo planner = find_planner(adapter, configuration.planner, example.family);
  readiness.call = {.plugin = adapter.file,
                    .family = example.family,
                    .planner = configuration.planner,
                    .heuristic = {},
                    .variant = configuration.variant,
                    .options = bind_options(planner, configuration.options),
                    .directory = suite_directory_,
                    .input_names = {},
                    .stages = bind_stages(planner, configuration.stages)};
  for (const auto& [name, value] : bind_inputs(example)) {
    readiness.call.input_names.push_back(name);
  }

  std::optional<AdapterFile> spelt_out;
  const AdapterFile* program = adapter_file(adapter.name);
  if (program != nullptr) {
    const AdapterInfo& runner = describe(program->plugin());
    readiness.call.plugin = runner.file;
    readiness.files.push_back(own_files_[runner.name].front());
  } else if (AdapterFile::can_be_spelt_out(planner)) {
    program = &spelt_out.emplace(configuration, example.family);
    planner = find_planner({.name = adapter.name, .planners = program->planners()},
                           configuration.planner, example.family);
  } else if (!configuration.overrides.is_null() || !entry.additions["metrics"].is_null()) {
    throw InputError(
        "'program', 'arguments' and 'metrics' are for external programs, and this adapter is a "
        "plugin; to run another build of it, give its path as 'adapter'");
  }
  readiness.claims = planner.claims;
  readiness.call.heuristic = bind_heuristic(planner, configuration.heuristic);
  const Value settings =
      program == nullptr ? Value() : program->settings_for(planner, entry, suite_directory_);
  if (program != nullptr) {
    readiness.call.options = {{"adapter", settings.json()}};
    readiness.patterns = settings["metrics"];
    readiness.least_timeout_s =
        settings["least_timeout_s"].is_null() ? 0 : settings["least_timeout_s"].number();
  }
  ask_plugin(readiness);
  add_claims(entry.additions["claims"], readiness.claims);
  // The code of a program in Python is that of its packages too.
  readiness.build = program == nullptr
                        ? build_hash(readiness.plugin_hash, readiness.program_hash)
                        : build_hash(hash_of_behaviour(settings),
                                     readiness.program_hash + readiness.package_versions.json());
  return readiness;
}

Readiness Catalog::prepare(const PlannerEntry& entry, const Problem& example) {
  Readiness readiness = probe(entry, example);
  if (entry.validator.is_null()) {
    return readiness;
  }
  const std::string name = validator_name(entry.validator);
  Readiness validator;
  try {
    validator = probe({validator_configuration(entry.validator)}, example);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the validator {}: {}", name, error.what()));
  }
  if (!validator.obstacle) {
    readiness.package_versions.set("validator " + name, validator.program_hash);
    readiness.files.insert(readiness.files.end(), validator.files.begin(), validator.files.end());
    readiness.second_opinion_hash = validator.build + validator.patterns.json();
    readiness.second_opinion = {name, std::move(validator.call)};
  } else if (!readiness.obstacle) {
    readiness.obstacle = {Outcome::error, fmt::format("the validator {} cannot run: {}", name,
                                                      validator.obstacle->reason)};
  }
  return readiness;
}

void Catalog::ask_plugin(Readiness& readiness) {
  Loading& loading = loading_[readiness.call.plugin];
  readiness.call.libraries = loading.preloaded;
  readiness.call.prepares = loading.prepares;
  const JobReport report = worker_.run({.kind = Job::Kind::probe, .call = readiness.call});
  const std::int32_t answer = report.termination.code;
  const std::string reason = report.reason.empty() ? "the plugin gave no reason" : report.reason;
  if (report.termination.ending != Ending::returned || answer < 0 || answer > OPBENCH_REFUSED) {
    readiness.obstacle = {Outcome::not_installed, "its probe failed: " + describe_ending(report)};
    return;
  }
  if (answer == OPBENCH_REFUSED) {
    throw InputError(reason);
  }
  if (answer != OPBENCH_READY) {
    readiness.obstacle = {answer == OPBENCH_SKIPPED ? Outcome::skipped : Outcome::not_installed,
                          reason};
  }
  worker_.for_each_entry([&](const JournalEntry& entry) {
    const std::string content = worker_.content_of(entry);
    if (entry.kind == Entry::Kind::version) {
      const auto [name, version] = wire::decode<NamedTexts::value_type>(content);
      readiness.package_versions.set(name, version);
    } else if (entry.kind == Entry::Kind::claims) {
      readiness.claims = claim_names(wire::decode<std::uint32_t>(content));
    } else if (entry.kind == Entry::Kind::program) {
      try {
        const std::string hash = readiness.files.emplace_back(content, hashes_(content)).second;
        readiness.program_hash =
            readiness.program_hash.empty() ? hash : hash_bytes(readiness.program_hash + hash);
      } catch (const InputError& error) {
        readiness.obstacle = {Outcome::not_installed, error.what()};
      }
    }
  });
  if (loading.preloaded.empty()) {  // a probe lists them if it asks to have them preloaded
    readiness.call.libraries = loading.preloaded = libraries_of(readiness.call.plugin, worker_);
  }
}

}  // namespace opbench
