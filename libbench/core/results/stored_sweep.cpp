#include "results/stored_sweep.hpp"

#include "data/schema.hpp"
#include "results/json_lines.hpp"
#include "suite/identity.hpp"

#include <opbench/suite.hpp>
#include <opbench/text.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace opbench {
namespace {

namespace fs = std::filesystem;

Problem problem_of(const Value& line) {
  Problem problem{.family = line["family"].text(),
                  .instance = line["instance"].text(),
                  .instance_group = line["instance_group"].text(),
                  .parameters = line["parameters"],
                  .generator = line["generator"],
                  .hash = line["problem_hash"].text()};
  for (const Value& file : line["files"].items()) {
    // A generated file's content stays in the sweep, where the runner looks for it.
    const fs::path path = file["path"].text();
    problem.files.push_back(
        {.role = file["role"].text(),
         .path = path,
         .keep = file["stored"].is_text(),
         .generated = path.is_relative() ? std::optional(std::string()) : std::nullopt,
         .hash = file["hash"].text()});
  }
  return problem;
}

Contender contender_of(const Value& line) {
  std::vector<std::string> stages;
  for (const Value& stage : line["stages"].items()) {
    stages.push_back(stage.text());
  }
  return {
      .configuration = {line["adapter"].text(), line["planner"].text(), line["heuristic"].text(),
                        line["variant"].text(), line["config"], std::move(stages)},
      .budget = {line["timeout_s"].number(), line["grace_s"].number(),
                 line["memory_limit_mb"].natural()},
      .group = static_cast<std::uint32_t>(line["group"].natural()),
      .validator = line["validator"]};
}

// Requests share their problems and contenders again, as they did after expansion.
std::vector<Request> read_requests(const fs::path& file) {
  std::vector<Request> requests;
  std::unordered_map<std::string, std::shared_ptr<const Problem>> problems;
  std::unordered_map<std::string, std::shared_ptr<const Contender>> contenders;
  for_each_json_line(file, [&](const Value& line) {
    Schema::request().check(line, file);
    auto& problem = problems[line["problem_hash"].text() + line["instance"].text()];
    if (!problem) {
      problem = std::make_shared<const Problem>(problem_of(line));
    }
    const Contender read = contender_of(line);
    const std::string hash = contender_hash(read);
    auto& contender = contenders[hash + std::to_string(read.group)];
    if (!contender) {
      contender = std::make_shared<const Contender>(read);
    }
    const Request& request = requests.emplace_back(
        Request{line["run_id"].text(), problem, contender, line["seed"].natural(),
                static_cast<std::uint32_t>(line["repetition"].natural())});
    if (request.run_id != run_id(*problem, hash, request.seed, request.repetition)) {
      throw InputError(file, line.line(),
                       "the request was changed, and its run_id does not fit it");
    }
  });
  return requests;
}

}  // namespace

Manifest read_manifest(const fs::path& file) {
  const Value stored = Value::parse_json(Text::read(file));
  Schema::manifest().check(stored, file);

  Manifest manifest{.suite = {stored["suite"].text(), stored["title"].text(),
                              stored["description"].text(), stored["runner_grade"].boolean(),
                              stored["suite_file"].text(), stored["suite_directory"].text()},
                    .created_utc = stored["created_utc"].text(),
                    .requests = stored["requests"].natural(),
                    .requests_hash = stored["requests_hash"].text()};
  for (const Value& combination : stored["left_out"].items()) {
    manifest.left_out.push_back({combination["instance"].text(), combination["reason"].text()});
  }
  if (!stored["limit"].is_null()) {
    manifest.settings.limit = stored["limit"].natural();
  }
  for (const Value& plugin_dir : stored["plugin_dirs"].items()) {
    manifest.settings.plugin_dirs.emplace_back(plugin_dir.text());
  }
  for (const auto& [label, fingerprint] : stored["fingerprints"].members()) {
    manifest.settings.fingerprints[label] = fingerprint.text();
  }
  return manifest;
}

StoredSweep read_sweep(const fs::path& folder) {
  if (!fs::exists(folder / manifest_file)) {
    throw InputError(folder, 0,
                     "is not a sweep, which is a folder DIR/<suite>/<stamp> with a manifest.json");
  }
  const Manifest manifest = read_manifest(folder / manifest_file);
  StoredSweep sweep{{manifest.suite, read_requests(folder / requests_file), manifest.left_out},
                    manifest.settings};
  if (requests_hash(sweep.list.requests) != manifest.requests_hash) {
    throw InputError(folder / requests_file, 0,
                     "is not the request list that the manifest describes");
  }
  return sweep;
}

RequestList stored_requests(const fs::path& sweep, const std::vector<std::string>& run_ids) {
  const RequestList all = read_sweep(sweep).list;
  RequestList chosen{all.suite, {}, {}};
  for (const std::string& id : std::set(run_ids.begin(), run_ids.end())) {
    const auto found = std::ranges::find(all.requests, id, &Request::run_id);
    if (found == all.requests.end()) {
      throw InputError(sweep, 0, "has no run " + quote(id));
    }
    Problem problem = *found->problem;
    for (ProblemFile& file : problem.files) {
      if (file.generated) {
        file.generated = read_bytes(sweep / file.stored_path());
      }
    }
    chosen.requests.emplace_back(*found).problem =
        std::make_shared<const Problem>(std::move(problem));
  }
  return chosen;
}

}  // namespace opbench
