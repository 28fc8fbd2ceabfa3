#include "results/append_file.hpp"
#include "results/stored_sweep.hpp"
#include "results/timestamp.hpp"
#include "suite/identity.hpp"

#include <opbench/environment.hpp>
#include <opbench/text.hpp>

#include <algorithm>

namespace opbench {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, std::string_view content) {
  AppendFile file(path);
  file.append(content);
  file.sync();
}

void write_requests(const fs::path& folder, const RequestList& list) {
  constexpr std::size_t batch_bytes = std::size_t{1} << 20;
  AppendFile file(folder / requests_file);
  std::string batch;
  for (const Request& request : list.requests) {
    batch.append(request.json()) += '\n';
    if (batch.size() > batch_bytes) {
      file.append(batch);
      batch.clear();
    }
  }
  file.append(batch);
  file.sync();
}

// Syncing each of these would take longer than running it, and `resume` checks their hashes.
void write_problems(const fs::path& folder, const RequestList& list) {
  const Problem* last = nullptr;
  for (const Request& request : list.requests) {
    if (std::exchange(last, request.problem.get()) == request.problem.get()) {
      continue;
    }
    for (const ProblemFile& file : request.problem->files) {
      const fs::path copy = folder / file.stored_path();
      if ((file.keep || file.generated) && !fs::exists(copy)) {
        fs::create_directory(copy.parent_path());
        AppendFile(copy).append(file.generated ? *file.generated : read_bytes(file.path));
      }
    }
  }
}

Value manifest(const RequestList& list, const SweepSettings& settings, const std::string& now) {
  Value::Array left_out;
  for (const LeftOut& combination : list.left_out) {
    left_out.emplace_back(
        Value::Object{{"instance", combination.instance}, {"reason", combination.reason}});
  }
  Value::Array plugin_dirs;
  for (const fs::path& folder : settings.plugin_dirs) {
    plugin_dirs.emplace_back(fs::absolute(folder).string());
  }
  const SuiteInfo& suite = list.suite;
  Value all = Value::Object{
      {"schema_version", 1},
      {"suite", suite.name},
      {"title", suite.title},
      {"description", suite.description},
      {"runner_grade", suite.runner_grade},
      {"suite_file", suite.file.empty() ? "" : (suite.directory / suite.file.filename()).string()},
      {"suite_directory", suite.directory.string()},
      {"created_utc", now},
      {"requests", list.requests.size()},
      {"requests_hash", requests_hash(list.requests)},
      {"left_out", std::move(left_out)},
      {"plugin_dirs", std::move(plugin_dirs)},
      {"fingerprints", Value::Object(settings.fingerprints.begin(), settings.fingerprints.end())},
      {"environment", Environment::current().to_value()}};
  return settings.limit ? all.set("limit", *settings.limit) : all;
}

}  // namespace

fs::path store_sweep(const fs::path& output, const RequestList& list,
                     const SweepSettings& settings) {
  const fs::path parent = output / list.suite.name;
  fs::create_directories(parent);
  // The sweep is put together under a hidden name, which also reserves its stamp.
  for (;;) {
    const std::string now = timestamp_utc();
    std::string stamp = now;
    std::erase_if(stamp, [](char c) { return c == '-' || c == ':'; });
    const fs::path draft = parent / ("." + stamp);
    if (!fs::create_directory(draft)) {
      continue;
    }
    try {
      if (fs::exists(parent / stamp)) {
        fs::remove(draft);
        continue;
      }
      write_problems(draft, list);
      write_requests(draft, list);
      write_file(draft / manifest_file, manifest(list, settings, now).json() + "\n");
      const AppendFile no_rows(draft / rows_file);
      sync_folder(draft);
      fs::rename(draft, parent / stamp);
    } catch (...) {
      std::error_code ignored;
      fs::remove_all(draft, ignored);
      throw;
    }
    sync_folder(parent);
    return parent / stamp;
  }
}

}  // namespace opbench
