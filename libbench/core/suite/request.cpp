#include "data/json_writer.hpp"

#include <opbench/request.hpp>
#include <opbench/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace opbench {

const std::filesystem::path& Problem::file(std::string_view role) const {
  const auto found = std::ranges::find(files, role, &ProblemFile::role);
  if (found == files.end()) {
    throw InputError(fmt::format("the problem has no {} file", quote(role)));
  }
  return found->path;
}

std::string Configuration::label() const {
  std::vector<std::string> settings;
  for (const auto& [name, value] : options.members()) {
    settings.push_back(name + "=" + value.plain());
  }
  return adapter + ":" + planner + (heuristic.empty() ? "" : "/" + heuristic) +
         (variant.empty() ? "" : "@" + variant) +
         (settings.empty() ? "" : fmt::format("({})", fmt::join(settings, ","))) +
         (stages.empty() ? "" : fmt::format("+{}", fmt::join(stages, "+")));
}

std::string Request::json() const {
  Value::Array files;
  for (const ProblemFile& file : problem->files) {
    Value& stored = files.emplace_back(
        Value::Object{{"role", file.role},
                      {"path", (file.generated ? file.stored_path() : file.path).string()},
                      {"hash", file.hash}});
    if (file.keep || file.generated) {
      stored.set("stored", file.stored_path().string());
    }
  }
  JsonWriter writer;
  const auto member_if_set = [&](std::string_view key, const Value& value) {
    if (!value.is_null()) {
      writer.member(key, value);
    }
  };
  writer.begin_object();
  writer.member("run_id", run_id);
  writer.member("family", problem->family);
  writer.member("instance", problem->instance);
  writer.member("instance_group", problem->instance_group);
  writer.member("problem_hash", problem->hash);
  writer.member("files", std::move(files));
  member_if_set("parameters", problem->parameters);
  member_if_set("generator", problem->generator);
  member_if_set("parts", problem->parts);
  writer.member("group", contender->group);
  writer.member("adapter", contender->configuration.adapter);
  writer.member("planner", contender->configuration.planner);
  writer.member("heuristic", contender->configuration.heuristic);
  writer.member("variant", contender->configuration.variant);
  member_if_set("config", contender->configuration.options);
  if (const std::vector<std::string>& stages = contender->configuration.stages; !stages.empty()) {
    writer.member("stages", Value::Array(stages.begin(), stages.end()));
  }
  member_if_set("validator", contender->validator);
  writer.member("timeout_s", contender->budget.timeout_s);
  writer.member("grace_s", contender->budget.grace_s);
  writer.member("memory_limit_mb", contender->budget.memory_limit_mb);
  writer.member("seed", seed);
  writer.member("repetition", repetition);
  writer.end_object();
  return writer.text();
}

}  // namespace opbench
