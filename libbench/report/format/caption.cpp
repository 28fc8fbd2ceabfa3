#include "report/format/caption.hpp"

#include "report/format/sections.hpp"
#include "report/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace opbench::report {
namespace {

using Kind = Measure::Kind;

std::string definition(const Measure& measure, Per per) {
  switch (measure.kind) {
    case Kind::coverage:
      return per == Per::instance
                 ? "An instance counts towards coverage only if all of its runs are solved."
                 : "";
    case Kind::success_rate:
      return "The success rate is the share of the attempted runs that were solved.";
    case Kind::outcome:
      return "An outcome is counted once for each run, not for each instance.";
    case Kind::quality:
      return "A run's quality score is the best cost that any run found divided by its own cost, "
             "or 0 if it failed. An instance scores the mean of its runs.";
    case Kind::agile:
      return "The agile score is 1 for a first solution within a second, and falls logarithmically "
             "to 0 at the time limit. A failed run scores 0.";
    default:
      return per == Per::instance ? "The value of an instance is the median of its runs; it has no "
                                    "value if any of them failed."
                                  : "A failed run has no value.";
  }
}

}  // namespace

const char* item_noun(Per per) { return per == Per::instance ? "instance" : "run"; }

Caption& Caption::add(std::string sentence) {
  if (!sentence.empty() && std::ranges::find(sentences_, sentence) == sentences_.end()) {
    sentences_.push_back(std::move(sentence));
  }
  return *this;
}

const std::string& Caption::name_of(const Observations& observations, std::size_t column) const {
  return report_.results->configurations[observations.configurations()[column]].name;
}

Caption& Caption::add_values(const Observations& observations,
                             std::span<const std::uint32_t> items) {
  add(definition(observations.measure(), observations.per()));
  std::vector<std::string> fewer;
  for (std::size_t column = 0; column < observations.columns(); ++column) {
    if (const std::size_t count = observations.attempted(items, column); count < items.size()) {
      fewer.push_back(fmt::format("{} attempted {}", name_of(observations, column), count));
    }
  }
  return add(fewer.empty() ? ""
                           : fmt::format("Of the {}, {}.",
                                         counted(items.size(), item_noun(observations.per())),
                                         listed(fewer)));
}

Caption& Caption::add_total(const Observations& observations,
                            std::span<const std::uint32_t> items) {
  return add(fmt::format("There {} {} in all.", items.size() == 1 ? "is" : "are",
                         counted(items.size(), item_noun(observations.per()))));
}

Caption& Caption::add_common(const Observations& observations,
                             std::span<const std::uint32_t> items) {
  const char* noun = item_noun(observations.per());
  if (!observations.measure().needs_solution()) {
    return add_total(observations, items);
  }
  const std::string measure = measure_title(observations.measure());
  const std::vector<bool> compared = observations.compared(items);
  const auto solves = [&](std::uint32_t item, std::size_t column) {
    return observations.status(item, column) == Status::solved;
  };
  std::vector<std::string> failed;
  std::vector<std::string> silent;
  Items solved(items.begin(), items.end());
  for (std::size_t column = 0; column < observations.columns(); ++column) {
    const auto is_solved = [&](std::uint32_t item) { return solves(item, column); };
    if (compared[column]) {
      std::erase_if(solved, std::not_fn(is_solved));
    } else {
      (std::ranges::any_of(items, is_solved) ? silent : failed)
          .push_back(name_of(observations, column));
    }
  }
  if (failed.size() + silent.size() == observations.columns()) {
    solved.clear();
  }
  add(fmt::format("All configurations solved {} of the {}, and only those are compared.",
                  solved.size(), counted(items.size(), noun)));
  add(failed.empty() ? ""
                     : fmt::format("Left out because they solved nothing: {}.", listed(failed)));
  add(silent.empty()
          ? ""
          : fmt::format("Left out because they report no {}: {}.", measure, listed(silent)));
  const std::size_t missing = solved.size() - observations.common(solved, compared).size();
  return add(
      missing == 0
          ? ""
          : fmt::format("Also left out, because some configuration reports no {} for them: {}.",
                        measure, counted(missing, noun)));
}

Caption& Caption::add_zeros(const Observations& observations, std::string_view where) {
  if (!observations.has_zero()) {
    return *this;
  }
  return add(fmt::format("In {} of {}, a zero counts as {}.", where,
                         measure_title(observations.measure()), value_text(observations.least())));
}

Caption& Caption::add_direction(const Observations& observations,
                                std::span<const std::uint32_t> items) {
  const std::optional<bool> maximised = observations.direction(items);
  if (!maximised) {
    return add("Some of the costs are maximised and others minimised.");
  }
  return add(*maximised ? "Higher is better." : "Lower is better.");
}

std::string Caption::text() const {
  Caption whole = *this;
  whole.add(budget_sentence(*report_.results, table_.ranking));
  Document caveats;
  add_caveats(caveats, *report_.results, table_);
  for_each_block(
      caveats, [&](const Paragraph& note) { whole.add(note.text); },
      [&](const Warning& warning) { whole.add(warning.text); }, [](const auto& /*other*/) {});
  Filter filter = report_.options.filter;
  filter.suites.clear();  // the title names the suite
  whole.add(filter_sentence(filter, report_.results->budget_s));
  return fmt::format("{}", fmt::join(whole.sentences_, " "));
}

}  // namespace opbench::report
