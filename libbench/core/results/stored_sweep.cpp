#include "results/stored_sweep.hpp"

#include "data/schema.hpp"
#include "results/json_lines.hpp"
#include "suite/identity.hpp"

#include <opbench/text.hpp>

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
  return {.configuration = {line["adapter"].text(), line["planner"].text(),
                            line["heuristic"].text(), line["variant"].text(), line["config"]},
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

StoredSweep read_sweep(const fs::path& folder) {
  if (!fs::exists(folder / manifest_file)) {
    throw InputError(folder, 0,
                     "is not a sweep, which is a folder DIR/<suite>/<stamp> with a manifest.json");
  }
  const Value manifest = Value::parse_json(Text::read(folder / manifest_file));
  Schema::manifest().check(manifest, folder / manifest_file);

  StoredSweep sweep;
  sweep.list.suite = {manifest["suite"].text(),       manifest["title"].text(),
                      manifest["description"].text(), manifest["runner_grade"].boolean(),
                      manifest["suite_file"].text(),  manifest["suite_directory"].text()};
  for (const Value& combination : manifest["left_out"].items()) {
    sweep.list.left_out.push_back({combination["instance"].text(), combination["reason"].text()});
  }
  if (!manifest["limit"].is_null()) {
    sweep.settings.limit = manifest["limit"].natural();
  }
  for (const Value& plugin_dir : manifest["plugin_dirs"].items()) {
    sweep.settings.plugin_dirs.emplace_back(plugin_dir.text());
  }
  for (const auto& [label, fingerprint] : manifest["fingerprints"].members()) {
    sweep.settings.fingerprints[label] = fingerprint.text();
  }
  sweep.list.requests = read_requests(folder / requests_file);
  if (requests_hash(sweep.list.requests) != manifest["requests_hash"].text()) {
    throw InputError(folder / requests_file, 0,
                     "is not the request list that the manifest describes");
  }
  return sweep;
}

}  // namespace opbench
