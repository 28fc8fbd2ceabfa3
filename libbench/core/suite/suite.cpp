#include "data/schema.hpp"
#include "suite/group_problems.hpp"
#include "suite/identity.hpp"

#include <opbench/suite.hpp>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace opbench {
namespace {

constexpr std::size_t max_suite_bytes = std::size_t{16} << 20;

// The suite's schema, with the keys of the host's own families among those of a group.
Value schema_with(const Families& families) {
  Value schema = Schema::suite().definition();
  Value top = schema["properties"];
  Value groups = top["groups"];
  Value group = groups["items"];
  Value keys = group["properties"];
  for (const auto& family : families) {
    const Value own_keys = family->group_keys();
    for (auto [key, rule] : own_keys.members()) {
      keys.set(key, rule.set("x-family", family->name()));
    }
  }
  return schema.set("properties",
                    top.set("groups", groups.set("items", group.set("properties", keys))));
}

std::string text_or(const Value& value, const std::string& otherwise = {}) {
  return value.is_null() ? otherwise : value.text();
}

/// The factors of a group's requests.
struct Factors {
  std::vector<GroupProblems::Instance> instances = {};
  std::vector<std::shared_ptr<const Contender>> contenders = {};
  std::vector<std::uint64_t> seeds = {};
  std::uint32_t repetitions = 1;
};

class Expansion {
 public:
  Expansion(const Suite& suite, const ExpandOptions& options)
      : document_(suite.document),
        options_(options),
        extended_(options.families.empty() ? Value() : schema_with(options.families)),
        schema_(options.families.empty() ? Schema::suite() : extended_) {
    list_.suite.file = suite.file;
    list_.suite.directory = std::filesystem::weakly_canonical(
        std::filesystem::absolute(suite.file.empty() ? "." : suite.file).parent_path());
    schema_.check(document_, source_name(list_.suite));
    list_.suite.name = document_["name"].text();
    list_.suite.title = text_or(document_["title"], list_.suite.name);
    list_.suite.description = trim(text_or(document_["description"]));
    list_.suite.runner_grade = document_["runner_grade"] == Value(true);
  }

  RequestList run() && {
    // Every group is counted before any is multiplied out, so that too many are refused at once.
    std::vector<Factors> groups;
    for (const Value& group : document_["groups"].items()) {
      groups.push_back(factors_of(group, static_cast<std::uint32_t>(groups.size())));
    }
    list_.requests.reserve(static_cast<std::size_t>(tally_.runs));
    index_of_.reserve(list_.requests.capacity());
    for (const Factors& group : groups) {
      multiply(group);
    }
    for (const auto& [old_name, new_name] : options_.adapters) {
      if (!adapters_named_.contains(old_name)) {
        refuse({},
               fmt::format("there is no adapter {} to replace{}", quote(old_name),
                           suggest(old_name, {adapters_named_.begin(), adapters_named_.end()})));
      }
    }
    if (list_.requests.empty()) {
      refuse({}, "there is nothing to run" +
                     (list_.left_out.empty() ? "" : ": " + list_.left_out.front().reason));
    }
    list_.origin = Value::Object{
        {"document", document_},
        {"adapters", Value::Object(options_.adapters.begin(), options_.adapters.end())}};
    return std::move(list_);
  }

 private:
  [[noreturn]] void refuse(const Value& origin, const std::string& message) const {
    throw InputError(source_name(list_.suite), origin.line(), message);
  }

  // A group's own value, or else the suite's, or else the schema's default.
  const Value& setting(const Value& group, std::string_view key) const {
    const Value& given = group[key].is_null() ? document_[key] : group[key];
    return given.is_null() ? schema_.definition()["definitions"][key]["default"] : given;
  }

  std::shared_ptr<const Family> family_of(const Value& group) const {
    const Value& rules = schema_.definition()["properties"]["groups"]["items"]["properties"];
    std::set<std::string> names;
    std::vector<std::string> problem_keys;
    for (const auto& [key, rule] : rules.members()) {
      if (rule["x-family"].is_text()) {
        problem_keys.push_back(key);
        if (!group[key].is_null()) {
          names.insert(rule["x-family"].text());
        }
      }
    }
    if (names.empty()) {
      refuse(group, fmt::format("the group names no problems; the keys for that are {}",
                                fmt::join(problem_keys, ", ")));
    }
    if (names.size() > 1) {
      refuse(group, fmt::format("the group mixes the keys of {}", fmt::join(names, " and ")));
    }
    const auto own = std::ranges::find(options_.families, *names.begin(), &Family::name);
    return own == options_.families.end() ? load_family(*names.begin()) : *own;
  }

  Configuration configuration_of(const Value& entry, const Value& group) {
    const Value& adapter = entry["adapter"].is_null() ? group["adapter"] : entry["adapter"];
    if (adapter.is_null()) {
      refuse(entry, "the key 'adapter' is missing, here and in the group");
    }
    adapters_named_.insert(adapter.text());
    const auto replaced = options_.adapters.find(adapter.text());
    std::vector<std::string> stages;
    for (const Value& stage : entry["stages"].items()) {
      stages.push_back(stage.text());
    }
    return {.adapter = replaced == options_.adapters.end() ? adapter.text() : replaced->second,
            .planner = entry.is_text() ? entry.text() : entry["planner"].text(),
            .heuristic = text_or(entry["heuristic"]),
            .variant = text_or(entry["variant"]),
            .options = entry["options"].members().empty() ? Value() : entry["options"].sorted(),
            .stages = std::move(stages)};
  }

  Value with_imported_keys(Value group, const Family& family) {
    const Value imported =
        family.imported_keys(GroupProblems(list_, tally_, group, family.name(), {}, 0));
    for (auto [key, value] : imported.members()) {
      if (group[key].is_null() && (key != "runs" || group["seeds"].is_null())) {
        value.set_line(group.line());
        group.set(key, std::move(value));
      }
    }
    if (!imported.is_null()) {
      schema_.check(Value::Object{{"name", list_.suite.name}, {"groups", Value::Array{group}}},
                    source_name(list_.suite));
    }
    if (group["planners"].is_null()) {
      refuse(group, "the key 'planners' is missing");
    }
    return group;
  }

  Factors factors_of(const Value& own_keys, std::uint32_t index) {
    const std::shared_ptr<const Family> family = family_of(own_keys);
    const Value group = with_imported_keys(own_keys, *family);
    const auto at_least = [&](double lowest, std::string_view key) {
      return static_cast<std::uint32_t>(std::max(lowest, setting(group, key).number()));
    };
    const Budget budget{setting(group, "timeout_s").number(), setting(group, "grace_s").number(),
                        at_least(0, "memory_limit_mb")};
    Factors factors{.seeds = seeds_of(group), .repetitions = at_least(1, "repetitions")};
    for (const Value& entry : group["planners"].items()) {
      Contender contender{configuration_of(entry, group), budget, index, entry.line(),
                          group["validator"]};
      family->complete(contender.configuration, group);
      factors.contenders.push_back(std::make_shared<const Contender>(std::move(contender)));
    }
    GroupProblems found(list_, tally_, group, family->name(), factors.seeds,
                        static_cast<double>(factors.contenders.size() * factors.seeds.size()) *
                            factors.repetitions);
    family->expand(found);
    factors.instances = found.take();
    return factors;
  }

  void multiply(const Factors& group) {
    std::vector<std::string> hashes;
    hashes.reserve(group.contenders.size());
    for (const auto& contender : group.contenders) {
      hashes.push_back(contender_hash(*contender));
    }
    for (const GroupProblems::Instance& instance : group.instances) {
      for (std::size_t c = 0; c < hashes.size(); ++c) {
        for (std::size_t s = 0; s < group.seeds.size(); ++s) {
          const auto& problem = instance.problems[instance.problems.size() == 1 ? 0 : s];
          for (std::uint32_t repetition = 0; repetition < group.repetitions; ++repetition) {
            add({run_id(*problem, hashes[c], group.seeds[s], repetition), problem,
                 group.contenders[c], group.seeds[s], repetition},
                instance.line);
          }
        }
      }
    }
  }

  std::vector<std::uint64_t> seeds_of(const Value& group) const {
    const Value& level = group["seeds"].is_null() && group["runs"].is_null() ? document_ : group;
    std::vector<std::uint64_t> seeds;
    if (const Value& runs = level["runs"]; !runs.is_null()) {
      if (!level["seeds"].is_null()) {
        refuse(runs, "'runs' stands for a list of seeds, so it cannot stand beside 'seeds'");
      }
      seeds.resize(runs.natural());
      std::iota(seeds.begin(), seeds.end(), 0);
      return seeds;
    }
    std::set<std::uint64_t> seen;
    for (const Value& seed : setting(group, "seeds").items()) {
      if (!seen.insert(seeds.emplace_back(seed.natural())).second) {
        refuse(seed, fmt::format("seed {} is given twice, so two requests have one identity",
                                 seed.json()));
      }
    }
    return seeds;
  }

  void add(Request request, std::uint32_t instance_line) {
    const auto [known, is_new] =
        index_of_.try_emplace(std::stoull(request.run_id, nullptr, 16), list_.requests.size());
    if (!is_new) {
      const Request& first = list_.requests[known->second];
      const bool planner_repeats = first.contender != request.contender;
      throw InputError(
          source_name(list_.suite), planner_repeats ? request.contender->line : instance_line,
          fmt::format("two requests have one identity: {} runs twice on {}",
                      request.contender->configuration.label(),
                      first.problem->instance == request.problem->instance
                          ? request.problem->instance
                          : fmt::format("the same content, as {} and as {}",
                                        first.problem->instance, request.problem->instance)));
    }
    list_.requests.push_back(std::move(request));
  }

  const Value& document_;
  const ExpandOptions& options_;
  Schema extended_;
  const Schema& schema_;
  RequestList list_;
  Tally tally_;
  std::set<std::string> adapters_named_;
  tsl::robin_map<std::uint64_t, std::size_t> index_of_;
};

}  // namespace

Suite Suite::read(const std::filesystem::path& file) {
  const Text text = Text::read(file, max_suite_bytes);
  const bool is_json = lower_case(file.extension().string()) == ".json";
  return {is_json ? Value::parse_json(text) : Value::parse_yaml(text), file};
}

RequestList expand(const Suite& suite, const ExpandOptions& options) {
  return Expansion(suite, options).run();
}

}  // namespace opbench
