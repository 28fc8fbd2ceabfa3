#include "report/phrases.hpp"

#include "report/read/numbers.hpp"

#include <opbench/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace opbench::report {

std::string time_text(double seconds) {
  if (std::isnan(seconds)) {
    return "-";
  }
  const bool in_ms = seconds < 1;
  const double value = in_ms ? seconds * 1000 : seconds;
  const int decimals = 4 - (value >= 0.1) - (value >= 10) - (value >= 100) - (value >= 1000);
  return fmt::format("{:.{}f} {}", value, decimals, in_ms ? "ms" : "s");
}

std::string range_text(const Spread& time_s) {
  return std::isnan(time_s.min) ? "-" : time_text(time_s.min) + " to " + time_text(time_s.max);
}

std::string number_text(double number) {
  if (std::isnan(number)) {
    return "-";
  }
  return std::trunc(number) == number ? fmt::format("{}", number) : fmt::format("{:.9g}", number);
}

std::string ratio_text(double ratio) {
  if (std::isnan(ratio)) {
    return "-";
  }
  return ratio < 1 ? fmt::format("{:#.3g}x", ratio) : fmt::format("{:.2f}x", ratio);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string budget_text(const ReportedConfiguration& configuration, std::string_view kind) {
  const Budget& budget = configuration.budget;
  const std::map<std::string_view, std::string_view> limited{{"resident", " of resident memory"},
                                                             {"address-space", " of address space"},
                                                             {"data", " of data segments"}};
  return fmt::format(
      "{} s{}, {}{}", budget.timeout_s, budget.clock == Clock::cpu ? " of CPU time" : "",
      budget.memory_limit_mb == 0 ? "no memory limit"
                                  : fmt::format("{} MiB{}", budget.memory_limit_mb,
                                                limited.contains(kind) ? limited.at(kind) : ""),
      budget.cores ? ", " + counted(*budget.cores, "core") : "");
}

std::string full_budget_text(const ReportedConfiguration& configuration) {
  std::vector<std::string> texts;
  texts.reserve(configuration.memory_limit_kinds.size());
  for (const std::string& kind : configuration.memory_limit_kinds) {
    texts.push_back(budget_text(configuration, kind));
  }
  return texts.empty() ? budget_text(configuration) : fmt::format("{}", fmt::join(texts, " or "));
}

std::vector<std::string> budget_texts(const Results& results, const Ranking& ranking) {
  std::set<std::string, decltype(&natural_less)> texts(natural_less);
  std::set<std::string> with_kind;
  for (const Summary& summary : ranking.summaries) {
    const ReportedConfiguration& configuration = results.configurations[summary.configuration];
    for (const std::string& kind : configuration.memory_limit_kinds) {
      texts.insert(budget_text(configuration, kind));
      with_kind.insert(budget_text(configuration));
    }
  }
  // A configuration that never ran has no kind, which does not make its budget another one.
  for (const Summary& summary : ranking.summaries) {
    if (std::string text = budget_text(results.configurations[summary.configuration]);
        !with_kind.contains(text)) {
      texts.insert(std::move(text));
    }
  }
  return {texts.begin(), texts.end()};
}

std::string budget_sentence(const Results& results, const Ranking& ranking) {
  const std::vector<std::string> budgets = budget_texts(results, ranking);
  return fmt::format("{}: {}.", budgets.size() == 1 ? "Budget" : "Budgets",
                     fmt::join(budgets, "; "));
}

std::string table_name(const Results& results, const Table& table) {
  const TableKey& key = results.table_keys[table.table_key];
  return std::ranges::count(results.table_keys, key.suite, &TableKey::suite) == 1
             ? key.suite
             : fmt::format("{} ({})", key.suite, key.family);
}

std::string titled(std::string what, const std::string& table_name) {
  if (!what.empty() && what[0] >= 'a' && what[0] <= 'z') {
    what[0] = static_cast<char>(what[0] - 'a' + 'A');
  }
  return what + ", in suite " + table_name;
}

std::string listed(const std::vector<std::string>& names, std::string_view last) {
  if (names.size() < 2) {
    return names.empty() ? "" : names[0];
  }
  return fmt::format("{} {} {}", fmt::join(names.begin(), names.end() - 1, ", "), last,
                     names.back());
}

std::string measure_title(const Measure& measure, bool with_aggregate) {
  using Kind = Measure::Kind;
  std::string title =
      measure.kind == Kind::first_solution ? "time to first solution" : measure.name;
  title.erase(0, title.starts_with(metric_prefix) ? title.find('.') + 1 : 0);
  if (!measure.unit.empty() && (title.ends_with("_s") || title.ends_with("_mb"))) {
    title.erase(title.rfind('_'));
  }
  std::ranges::replace(title, '_', ' ');
  if (measure.kind == Kind::outcome) {
    title += " runs";
  }
  const Aggregate implied = measure.kind == Kind::success_rate ? Aggregate::mean : Aggregate::sum;
  if (with_aggregate && (measure.needs_solution() || measure.aggregate != implied)) {
    title.insert(0,
                 measure.aggregate == Aggregate::sum ? "total " : measure.aggregate_name() + " ");
  }
  return measure.unit.empty() ? title : fmt::format("{} ({})", title, measure.unit);
}

std::string value_text(double value) {
  if (!std::isfinite(value) || std::trunc(value) == value) {
    return number_text(value);
  }
  // The factor counts 0.9999 as the 1.00 that it is rounded to.
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(std::abs(value) * 1.0005)));
  return decimals > 8 ? fmt::format("{:.3g}", value)
                      : fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string filter_sentence(const Filter& filter, std::optional<double> budget_s) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view lead, const std::vector<std::string>& names) {
    if (!names.empty()) {
      parts.push_back(fmt::format("{} {}", lead, fmt::join(names, ", ")));
    }
  };
  add("only suite", filter.suites);
  add("only family", filter.families);
  add("only adapter", filter.adapters);
  add("only planner", filter.planners);
  add("only group", filter.groups);
  add("only instance", filter.instances);
  add("without planner", filter.excluded_planners);
  add("without group", filter.excluded_groups);
  add("without instance", filter.excluded_instances);
  if (budget_s) {
    parts.push_back(fmt::format("results as they would be with a time limit of {} s", *budget_s));
  }
  return parts.empty() ? "" : fmt::format("Filtered: {}.", fmt::join(parts, "; "));
}

}  // namespace opbench::report

namespace opbench {

std::string describe_filter(const Report& report) {
  return report::filter_sentence(report.options.filter, report.results->budget_s);
}

}  // namespace opbench
