#include "formats/formats.hpp"

#include "adapters/adapter_file.hpp"
#include "cluster/slurm.hpp"
#include "command/command.hpp"
#include "command/output.hpp"
#include "report/site/anonymiser/anonymiser.hpp"
#include "report/site/mustache.hpp"
#include "results/stored_sweep.hpp"
#include "support/files.hpp"

#include <opbench/compare.hpp>
#include <opbench/report.hpp>
#include <opbench/suite.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace opbench::test {
namespace {

namespace fs = std::filesystem;

using Files = std::vector<std::pair<std::string, std::string>>;

std::string verdict(const std::string& family, const fs::path& folder, const Files& files,
                    const std::string& solution) {
  Problem problem;
  for (const auto& [role, name] : files) {
    problem.files.push_back({.role = role, .path = folder / name});
  }
  const Verdict found =
      load_family(family)->validator(problem)->check(Text::read(folder / solution));
  return Value(Value::Array{found.valid, found.cost, found.measures, found.reason}).json();
}

std::string classical(const fs::path& file) {
  return verdict("classical", file.parent_path(),
                 {{"domain", "domain.pddl"}, {"problem", "problem.pddl"}}, "plan.txt");
}

std::string hybrid(const fs::path& file) {
  return verdict("classical", file.parent_path(),
                 {{"domain", "kiln.pddl"}, {"problem", "firing.pddl"}}, "firing.plan");
}

std::string paths(const fs::path& file) {
  return verdict("mapf", file.parent_path(), {{"map", "yard.map"}, {"scen", "yard.scen"}},
                 file.filename());
}

std::string mapf(const fs::path& file) { return paths(file.parent_path() / "moves.paths"); }

std::string crane(const fs::path& folder, const std::string& srdf, const std::string& scene,
                  const std::string& trajectory) {
  return verdict("motion", folder,
                 {{"urdf", "crane.urdf"},
                  {"srdf", srdf},
                  {"limits", "limits.yaml"},
                  {"scene", scene},
                  {"request", "request.yaml"}},
                 trajectory);
}

std::string motion(const fs::path& file) {
  return crane(file.parent_path(), "crane.srdf", "scene.yaml", "trajectory.yaml");
}

std::string scene(const fs::path& file) {
  return crane(file.parent_path(), "crane.srdf", file.filename(), "trajectory.yaml");
}

std::string mobile(const fs::path& file) {
  return crane(file.parent_path(), "mobile.srdf", "scene.yaml", "drive.yaml");
}

std::string listing(const RequestList& list) {
  std::string text = list.suite.title + "\n" + list.suite.description + "\n";
  for (const Request& request : list.requests) {
    text += fmt::format("{} {}\n", request.run_id, request.problem->instance);
  }
  return text;
}

std::string suite(const fs::path& file) { return listing(expand(Suite::read(file))); }

std::string moveit(const fs::path& file) { return suite(file.parent_path() / "moveit-suite.yaml"); }

std::string listed(const fs::path& file) {
  return suite(file.parent_path() / "instances-suite.yaml");
}

// As far as the words of each planner's command. Its own text stands in for the program's output.
std::string adapter(const fs::path& file) {
  const AdapterFile described(file);
  AdapterInfo info;
  info.planners = described.planners();
  std::string text = info.to_value().json();
  for (const PlannerInfo& planner : info.planners) {
    const std::string options = described.settings_for(planner, {}, {}).json();
    const std::array<opbench_pair, 2> pairs{{{"adapter", options.c_str()}, {}}};
    const std::array<const char*, 3> inputs{"domain", "problem", nullptr};
    const opbench_configuration configuration{
        sizeof(configuration), "", "", "", "", pairs.data(), "", inputs.data(), nullptr};
    const opbench_host host{};
    const plugin::Probe probe(configuration, host);
    try {
      const command::Settings settings(probe);
      command::Placeholders placeholders(settings, probe);
      text += fmt::format("{}{}", fmt::join(placeholders.fill_all(settings["arguments"]), " "),
                          fmt::join(placeholders.environment(), " "));
      command::OutputScanner output(settings, [&](const std::string& name, double value) {
        text += fmt::format("{}={}", name, value);
      });
      output.read(read_bytes(file));
      output.read("\n");
    } catch (const command::BadOption& error) {
      throw InputError(error.what());
    }
  }
  return text;
}

std::string results(const fs::path& path) {
  const Report report =
      summarize(read_results({path}), {.detail = Detail::instance, .scores = true});
  std::string text;
  for (const Format format :
       {Format::text, Format::latex, Format::csv, Format::json, Format::junit}) {
    write_report(report, {format}, [&](std::string_view piece) { text += piece; });
  }
  return text;
}

// A report, `resume` and `replay` each read a sweep in their own way.
std::string sweep(const fs::path& file) {
  std::string text = results(file.parent_path()) + listing(read_sweep(file.parent_path()).list);
  for_each_row_of_sweep(file.parent_path(),
                        [&](const RowLine& line) { text += line.parse().json(); });
  return text;
}

std::string baseline(const fs::path& file) {
  const Threshold limit{1.1, 0};
  const Comparison comparison =
      compare(read_results({file}), read_results({file.parent_path() / "rows.csv"}),
              {.time_s = limit, .expanded = limit});
  std::string text;
  for (const Format format : {Format::text, Format::json, Format::junit}) {
    write_comparison(comparison, {format}, [&](std::string_view piece) { text += piece; });
  }
  return text;
}

// What Slurm's commands print, and the arguments that a user gives them.
std::string slurm_words(const fs::path& file) {
  const std::string content = read_bytes(file);
  std::string text = std::to_string(slurm::parse_task_states(content).size());
  for (const std::string_view line : split(content, "\n")) {
    const std::vector<std::string_view> words = split(line);
    const slurm::Arguments arguments(words.begin(), words.end());
    text += fmt::format("{} {} {} {} {} {}\n",
                        slurm::JobId::parse(line).value_or(slurm::JobId()).number,
                        slurm::minutes_of(line).value_or(0), slurm::time_in(arguments).value_or(""),
                        fmt::join(slurm::partitions_in(arguments), ","),
                        fmt::join(slurm::clusters_in(arguments), ","),
                        fmt::join(slurm::with_all_resources(arguments), " "));
  }
  return text;
}

std::string page_template(const fs::path& file) {
  const Value content =
      Value::parse_yaml({"content", "{title: <a>, lines: [1, b], flag: false, inner: {name: c}}"});
  try {
    return report::render_mustache(read_bytes(file), content);
  } catch (const std::logic_error& error) {  // the product has only its own templates
    throw InputError(error.what());
  }
}

std::string published_log(const fs::path& file) {
  return report::Anonymiser(read_results({file.parent_path() / "sweep"})).text(read_bytes(file));
}

}  // namespace

const std::vector<FileFormat>& formats() {
  static const std::vector<FileFormat> all{
      {"suite", {"suite.yaml"}, suite},
      {"adapter", {"adapter.yaml"}, adapter},
      {"domain", {"domain.pddl"}, classical},
      {"problem", {"problem.pddl"}, classical},
      {"instances", {"instances.txt"}, listed},
      {"plan", {"plan.txt", "plan-in-log.txt"}, classical},
      {"hybrid-domain", {"kiln.pddl"}, hybrid},
      {"hybrid-problem", {"firing.pddl"}, hybrid},
      {"timed-plan", {"firing.plan"}, hybrid},
      {"map", {"yard.map"}, mapf},
      {"scenario", {"yard.scen"}, mapf},
      {"paths", {"moves.paths", "agents.paths", "times.paths"}, paths},
      {"schedule", {"schedule.yaml"}, paths},
      {"tracker", {"tracker.csv", "tracker.txt"}, paths},
      {"urdf", {"crane.urdf"}, motion},
      {"srdf", {"crane.srdf"}, motion},
      {"limits", {"limits.yaml"}, motion},
      {"scene", {"scene.yaml"}, scene},
      {"scene-text", {"site.scene"}, scene},
      {"octomap", {"octomap.yaml", "octomap-packed.yaml"}, scene},
      {"request", {"request.yaml"}, motion},
      {"trajectory", {"trajectory.yaml", "trajectory.txt"}, motion},
      {"mobile-srdf", {"mobile.srdf"}, mobile},
      {"mobile-trajectory", {"drive.yaml"}, mobile},
      {"moveit", {"moveit.yaml", "moveit-1.yaml"}, moveit},
      {"ompl-planning", {"ompl_planning.yaml"}, moveit},
      {"csv", {"rows.csv"}, results},
      {"json", {"rows.json"}, results},
      {"baseline", {"baseline-rows.csv"}, baseline},
      {"rows", {"sweep/rows.jsonl"}, sweep},
      {"requests", {"sweep/requests.jsonl"}, sweep},
      {"manifest", {"sweep/manifest.json"}, sweep},
  };
  return all;
}

const std::vector<FileFormat>& other_texts() {
  static const std::vector<FileFormat> all{
      {"slurm", {"squeue.txt"}, slurm_words},
      {"template", {"template.html"}, page_template},
      {"log", {"log.txt"}, published_log},
  };
  return all;
}

const FileFormat& format_named(const std::string& name) {
  std::vector<std::string> known;
  for (const std::vector<FileFormat>* list : {&formats(), &other_texts()}) {
    for (const FileFormat& format : *list) {
      if (known.emplace_back(format.name) == name) {
        return format;
      }
    }
  }
  throw InputError("there is no format " + quote(name) + suggest(name, known));
}

void copy_samples(const fs::path& folder) {
  fs::copy(source_dir() / "test/formats/samples", folder);
  fs::copy(folder / "rows.csv", folder / "baseline-rows.csv");
  fs::copy(source_dir() / "test/core/results/released/0.2.0", folder / "sweep",
           fs::copy_options::recursive);
}

std::string read_as(const FileFormat& format, const fs::path& folder, std::string_view content) {
  const fs::path file = folder / format.samples.front();
  std::ofstream(file, std::ios::binary) << content;
  return format.read(file);
}

}  // namespace opbench::test
