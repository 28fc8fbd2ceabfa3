// The commands that read results: `report`, `site` and `compare`.
#include "command.hpp"
#include "terminal.hpp"

#include <opbench/compare.hpp>
#include <opbench/ompl_log.hpp>
#include <opbench/report.hpp>
#include <opbench/site.hpp>
#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace opbench::driver {
namespace {

std::vector<Option> with_filters(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"suite", "NAME", "only this suite; each filter is repeatable"},
                  {"adapter", "NAME", "only this adapter"},
                  {"planner", "NAME", "only this planner, or the configuration with this label"},
                  {"group", "NAME", "only this group of instances"}});
  return options;
}

Filter filter_of(const Arguments& arguments) {
  return {arguments.all("suite"), arguments.all("adapter"), arguments.all("planner"),
          arguments.all("group")};
}

Style style_of(const Arguments& arguments) {
  const bool json = arguments.has("json");
  const Format format = parse_format(arguments.text("format").value_or(json ? "json" : "text"));
  if (json && format != Format::json) {
    throw InputError("--json and --format ask for different formats");
  }
  return {format, wants_colour(stdout)};
}

Output printer(std::FILE* stream) {
  return [stream](std::string_view text) { fmt::print(stream, "{}", text); };
}

Detail detail_of(const Arguments& arguments) {
  const std::vector<std::string> names{"configuration", "group", "instance"};
  const std::string name = arguments.text("by").value_or(names.front());
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError("--by cannot be " + quote(name) + suggest(name, names));
  }
  return static_cast<Detail>(found - names.begin());
}

Report summary_of(const Arguments& arguments) {
  const ReportOptions options{filter_of(arguments), detail_of(arguments), arguments.has("scores"),
                              arguments.all("pair")};
  return summarize(read_results({arguments.operands.begin(), arguments.operands.end()}), options);
}

int export_ompl_logs(const Arguments& arguments) {
  const Report summary = summary_of(arguments);
  write_checks(summary, wants_colour(stderr), printer(stderr));
  const std::vector<OmplLog> logs = ompl_logs(summary);
  const std::optional<std::filesystem::path> folder = arguments.text("out");
  if (logs.empty()) {
    throw InputError("no run was attempted, so there is nothing to export");
  }
  if (!folder && logs.size() > 1) {
    throw InputError(
        fmt::format("an OMPL log holds one problem, and there are {}; give -o DIR", logs.size()));
  }
  if (!folder) {
    fmt::print("{}", logs.front().content);
    return done;
  }
  std::filesystem::create_directories(*folder);
  for (const OmplLog& log : logs) {
    const std::filesystem::path file = *folder / log.file_name;
    if (!(std::ofstream(file) << log.content << std::flush)) {
      throw std::runtime_error("cannot write " + file.string());
    }
    fmt::print("{}\n", printable(file.string()));
  }
  return done;
}

int report(const Arguments& arguments) {
  if (lower_case(arguments.text("format").value_or("")) == "ompl" && !arguments.has("json")) {
    return export_ompl_logs(arguments);
  }
  const Style style = style_of(arguments);
  if (arguments.has("out")) {
    throw InputError("-o is for --format ompl; the other formats are printed");
  }
  const Report summary = summary_of(arguments);
  if (style.format == Format::csv || style.format == Format::rows) {
    write_checks(summary, wants_colour(stderr), printer(stderr));
  }
  write_report(summary, style, printer(stdout));
  return done;
}

int site(const Arguments& arguments) {
  std::vector<std::filesystem::path> results(arguments.operands.begin(), arguments.operands.end());
  for (const std::string& path : arguments.all("results")) {
    results.emplace_back(path);
  }
  if (results.empty()) {
    results.emplace_back("results");
  }
  const std::string page =
      write_site(results, arguments.text("out").value_or("site"), {.filter = filter_of(arguments)});
  fmt::print("{}\n",
             arguments.has("json") ? Value(Value::Object{{"site", page}}).json() : printable(page));
  return done;
}

std::optional<Threshold> threshold_of(const Arguments& arguments, const std::string& figure,
                                      double default_floor) {
  const auto number = [&](const std::string& name) {
    const auto given = arguments.text(name);
    const auto value = parse_number<double>(given.value_or(""));
    if (given && !value) {
      throw InputError(fmt::format("--{} takes a number, not {}", name, quote(*given)));
    }
    return value;
  };
  const auto ratio = number(figure + "-ratio");
  const auto floor = number(figure + "-floor");
  if (floor && !ratio) {
    throw InputError(fmt::format("--{0}-floor needs --{0}-ratio", figure));
  }
  return ratio ? std::optional(Threshold{*ratio, floor.value_or(default_floor)}) : std::nullopt;
}

int gate(const Arguments& arguments) {
  const Style style = style_of(arguments);
  const CompareOptions options{filter_of(arguments),
                               threshold_of(arguments, "time", default_time_floor_s),
                               threshold_of(arguments, "expanded", default_expanded_floor)};
  const Comparison comparison = compare(read_results({arguments.operands[0]}),
                                        read_results({arguments.operands[1]}), options);
  write_comparison(comparison, style, printer(stdout));
  return comparison.passed() ? done : check_failed;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .operands = "PATH...",
      .min_operands = 1,
      .max_operands = std::numeric_limits<std::size_t>::max(),
      .summary =
          "Print tables of results, or export them\n"
          "A PATH is a sweep, a file of rows, or a results folder, of which each suite's latest "
          "sweep is read.",
      .example = "opbench report results --by group --pair lacam --pair pibt",
      .options = with_filters(
          {{"format", "FORMAT",
            "text (default), markdown, latex, csv, json, junit, ompl, or rows: the raw rows as "
            "CSV"},
           {"out,o", "DIR", "for ompl: write a log for each problem there"},
           json_option,
           {"by", "DETAIL", "also show each group, or each instance"},
           {"scores", "", "add IPC quality and agile scores"},
           {"pair", "LABEL", "give it twice, to set two configurations against each other"}}),
      .execute = report};
}

Command site_command() {
  return {
      .name = "site",
      .operands = "[PATH...]",
      .max_operands = std::numeric_limits<std::size_t>::max(),
      .summary =
          "Write a web report that opens offline\n"
          "It prints the path of the first page.",
      .example = "opbench site --results results -o site",
      .options = with_filters(
          {{"results", "PATH", "the same as a PATH, which is as for `report` (default: results)"},
           {"out,o", "DIR", "the folder to write (default: site)"},
           json_option}),
      .execute = site};
}

Command compare_command() {
  return {
      .name = "compare",
      .operands = "BASELINE CANDIDATE",
      .min_operands = 2,
      .max_operands = 2,
      .summary =
          "Exit 1 if results have regressed\n"
          "It fails on lost coverage, an invalid plan, a worse cost, and a run that is missing or "
          "not comparable.",
      .example = "opbench compare baseline.jsonl results --time-ratio 2 --format markdown",
      .options = with_filters(
          {{"format", "FORMAT", "text (default), markdown, json or junit"},
           json_option,
           {"time-ratio", "R", "also fail on a time over R times the baseline's"},
           {"time-floor", "SECONDS", "but not on one of at most this (default: 0.1)"},
           {"expanded-ratio", "R", "also fail on expansions over R times the baseline's"},
           {"expanded-floor", "N", "but not on at most this many (default: 1000)"}}),
      .execute = gate};
}

}  // namespace opbench::driver
