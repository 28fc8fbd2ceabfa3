#include "execution/reuse.hpp"

#include "data/json_members.hpp"
#include "requests/identity.hpp"
#include "results/stored_texts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace opbench {
namespace {

namespace fs = std::filesystem;

/// Why a request has to run. Of several stored rows, the one that came closest tells.
enum class Reason : std::uint8_t { not_stored, never_ran, build, machine, memory_limit, texts };

constexpr std::array reason_texts{
    "no stored run has that problem, configuration, budget and seed",
    "the stored row is of a run that never took place",
    "the stored run is of another build of the planner",
    "the stored run is from another kind of machine",
    "the stored run had another kind of memory limit",
    "the stored log or solution is missing, or too incomplete to be read again"};

std::string_view architecture_of(std::string_view platform) {
  return platform.substr(platform.rfind('-') + 1);
}

/// "name":value, with a comma before it.
std::string member(std::string_view name, const Value& value) {
  return fmt::format(R"(,"{}":{})", name, value.json());
}

class Reuse {
 public:
  Reuse(const OpenSweep& sweep, const SweepSettings& settings)
      : sweep_(sweep),
        settings_(settings),
        past_limit_(past_limit(sweep.list, sweep.limit)),
        reasons_(past_limit_.size()),
        executor_(sweep.list.suite.name, sweep.recorder.status().folder, sweep.slot) {}

  void take_from(const fs::path& folder) {
    const Manifest manifest = read_manifest(manifest_of(folder));
    // Only Slurm knows on which nodes the runs would be, so the same request for nodes has to do.
    same_nodes_ = settings_.slurm && manifest.settings.slurm &&
                  settings_.slurm->arguments == manifest.settings.slurm->arguments;
    origin_ = manifest.suite.name + "/" + fs::canonical(folder).filename().string();
    StoredTexts texts(folder);
    for_each_row_of_sweep(folder, [&](const RowLine& line) {
      stop_if_asked(sweep_.options);
      const auto position = sweep_.recorder.find(line.run_id);
      if (position && !past_limit_[*position] && !sweep_.recorder.outcome_of(*position)) {
        const std::optional<Reason> reason = take(*position, line, texts);
        reasons_[*position] = std::max(reasons_[*position], reason.value_or(Reason::not_stored));
        reused_ += reason ? 0 : 1;
      }
    });
  }

  void report() const {
    std::array<std::size_t, reason_texts.size()> counts{};
    for (std::size_t position = 0; position < reasons_.size(); ++position) {
      counts[static_cast<std::size_t>(reasons_[position])] +=
          past_limit_[position] || sweep_.recorder.outcome_of(position) ? 0 : 1;
    }
    std::vector<std::pair<std::string, std::size_t>> not_reused;
    for (std::size_t reason = 0; reason < counts.size(); ++reason) {
      if (counts[reason] != 0) {
        not_reused.emplace_back(reason_texts[reason], counts[reason]);
      }
    }
    sweep_.recorder.note_reuse(reused_, std::move(not_reused));
  }

 private:
  /// What the stored rows of one planner entry are held to, and what is written into them.
  struct Expected {
    std::string build;
    std::string memory_limit_kind;
    std::string validator_hash;
    std::string patterns_hash;
    std::string members;
  };

  const Expected& expected_of(const Request& request) {
    const auto [place, is_new] = expected_.try_emplace(request.entry.get());
    if (is_new) {
      const Row row = executor_.blank_row(request, sweep_.probed[request]);
      const std::string& label = row.configuration.given_label;
      place->second = {settings_.build.empty() ? row.build : settings_.build,
                       to_string(memory_limit_of(*request.entry, sweep_.probed[request])),
                       row.validator_hash, row.patterns_hash.value_or(""),
                       member("suite", row.suite) + (label.empty() ? "" : member("label", label)) +
                           (row.claims.empty() ? ""
                                               : member("claims", Value::Array(row.claims.begin(),
                                                                               row.claims.end())))};
    }
    return place->second;
  }

  [[nodiscard]] std::optional<Reason> obstacle(const JsonMembers& row,
                                               const Expected& expected) const {
    const Environment& here = Environment::current();
    if (row["peak_rss_mb"].empty()) {
      return Reason::never_ran;
    }
    if (const std::string_view build = row["build"];
        build.empty() ? build_hash(row["plugin_hash"], row["program_hash"]) != expected.build
                      : build != expected.build) {
      return Reason::build;
    }
    if (settings_.slurm ? !same_nodes_
                        : row["cpu_model"] != here.cpu_model ||
                              architecture_of(row["platform"]) != architecture_of(here.platform)) {
      return Reason::machine;
    }
    return row["memory_limit_kind"] == expected.memory_limit_kind
               ? std::nullopt
               : std::optional(Reason::memory_limit);
  }

  std::optional<Reason> take(std::size_t position, const RowLine& line, StoredTexts& texts) {
    const Request& request = sweep_.list.requests[position];
    const Expected& expected = expected_of(request);
    const JsonMembers& row = line.members;
    if (const auto reason = obstacle(row, expected)) {
      return reason;
    }
    Texts own;
    if (!texts.read(row["solution"], own.solution) || !texts.read(row["log"], own.log)) {
      return Reason::texts;
    }
    const bool same_validator =
        !expected.validator_hash.empty() && row["validator_hash"] == expected.validator_hash;
    if (same_validator && row["patterns_hash"] == expected.patterns_hash) {
      sweep_.recorder.copy(position, line.outcome, renamed(row, request, expected), own);
      return std::nullopt;
    }
    Finished run{line.parse(), std::move(own.solution), own.log.value_or("")};
    if (!executor_.review(request, sweep_.probed[request], run)) {
      return Reason::texts;
    }
    run.row.reused_from = run.row.reused_from.value_or(origin_);
    sweep_.recorder.copy(position, std::move(run));
    return std::nullopt;
  }

  /// The row's JSON with today's names, without its texts' places and its closing brace.
  const std::string& renamed(const JsonMembers& row, const Request& request,
                             const Expected& expected) {
    constexpr auto replaced = std::to_array<std::string_view>(
        {"suite", "label", "claims", "instance", "instance_group", "solution", "log"});
    json_.clear();
    for (std::size_t index = 0; index < row.all().size(); ++index) {
      if (std::ranges::find(replaced, row.all()[index].name) == replaced.end()) {
        json_.append(json_.empty() ? "{" : ",").append(row.written(index));
      }
    }
    if (std::exchange(named_, request.problem.get()) != request.problem.get()) {
      names_ =
          member("instance", named_->instance) + member("instance_group", named_->instance_group);
    }
    if (origin_member_.first != origin_) {
      origin_member_ = {origin_, member("reused_from", origin_)};
    }
    return json_.append(expected.members)
        .append(names_)
        .append(row["reused_from"].empty() ? std::string_view(origin_member_.second) : "");
  }

  const OpenSweep& sweep_;
  const SweepSettings& settings_;
  std::vector<bool> past_limit_;
  std::vector<Reason> reasons_;
  Executor executor_;
  std::unordered_map<const PlannerEntry*, Expected> expected_;
  std::size_t reused_ = 0;
  bool same_nodes_ = false;
  std::string origin_;
  std::pair<std::string, std::string> origin_member_;
  const Problem* named_ = nullptr;  ///< the one whose names are in `names_`
  std::string names_;
  std::string json_;
};

}  // namespace

std::vector<fs::path> sweeps_to_reuse(const std::vector<fs::path>& paths, const fs::path& output) {
  std::vector<std::pair<std::string, fs::path>> dated;
  for (const fs::path& path : paths) {
    const std::vector<fs::path> sweeps = sweeps_under(path);
    const bool holds_new_sweep =
        !fs::weakly_canonical(fs::absolute(path))
             .lexically_proximate(fs::weakly_canonical(fs::absolute(output)))
             .native()
             .starts_with("..");
    if (sweeps.empty() && !holds_new_sweep) {
      throw InputError(path, 0, "holds no sweep to reuse");
    }
    for (const fs::path& sweep : sweeps) {
      dated.emplace_back(read_manifest(manifest_of(sweep)).created_utc, fs::canonical(sweep));
    }
  }
  std::ranges::sort(dated, std::greater());
  dated.erase(std::unique(dated.begin(), dated.end()), dated.end());
  std::vector<fs::path> sweeps;
  std::ranges::transform(dated, std::back_inserter(sweeps), &decltype(dated)::value_type::second);
  return sweeps;
}

void reuse_rows(const OpenSweep& sweep, const SweepSettings& settings) {
  Reuse reuse(sweep, settings);
  for (const fs::path& folder : *settings.reuse) {
    if (!sweep.recorder.status().complete() && fs::exists(folder)) {
      reuse.take_from(folder);
    }
  }
  reuse.report();
}

}  // namespace opbench
