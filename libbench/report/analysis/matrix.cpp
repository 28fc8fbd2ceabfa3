#include "report/analysis/matrix.hpp"

#include "report/analysis/partition.hpp"
#include "report/analysis/selection.hpp"
#include "report/analysis/statistics.hpp"
#include "report/format/caption.hpp"
#include "report/names.hpp"
#include "report/phrases.hpp"

#include <fmt/core.h>

namespace opbench {
namespace report {
namespace {

using ItemSpan = std::span<const std::uint32_t>;

class MatrixBuilder {
 public:
  MatrixBuilder(const Report& report, const Table& table, const MatrixOptions& options,
                std::vector<Measure> measures)
      : results_(*report.results),
        options_(options),
        caption_(report, table),
        measures_(std::move(measures)) {
    if (measures_.empty()) {
      measures_.push_back(find_measure(results_, table.table_key, "coverage"));
    }
    matrix_ = {.table = &table,
               .by = options.by.empty() && measures_.size() == 1 ? "group" : options.by,
               .per = options.per,
               .dominance = options.dominance,
               .paired = table.pairing && !options.dominance};
    columns_ = columns_to_show(table);
    for (const std::uint32_t column : columns_) {
      matrix_.columns.push_back(results_.configurations[column].name);
    }
  }

  /// Nothing if the table lacks the parameter.
  std::optional<Matrix> build() && {
    for (const Measure& measure : measures_) {
      if (!add_block(Observations(results_, *matrix_.table, measure, columns_, options_.per))) {
        return std::nullopt;
      }
    }
    describe();
    if (matrix_.dominance) {
      count_dominance();
    }
    return std::move(matrix_);
  }

 private:
  bool add_block(const Observations& observations) {
    const Measure& measure = observations.measure();
    MatrixBlock& block = matrix_.blocks.emplace_back(MatrixBlock{
        measure, options_.contrast.value_or(measure.needs_solution() ? Contrast::ratio
                                                                     : Contrast::difference)});
    const Items all = observations.all();
    const std::vector<bool> compared = observations.compared(all);
    if (!matrix_.by.empty()) {
      const Partition parts(results_, observations, all, matrix_.by);
      if (!parts.applies()) {
        return false;
      }
      block.lines.reserve(parts.size() + 1);
      block.values.reserve((parts.size() + 1) * columns_.size());
      // Groups share one rule, so that their lines add up to the total. Along a parameter the
      // weakest configuration soon solves nothing, and must not empty the lines of the others.
      for (std::size_t part = 0; part < parts.size(); ++part) {
        add_line(block, observations, parts.label(part), parts[part],
                 matrix_.by == "group" ? compared : observations.compared(parts[part]));
      }
    }
    add_line(block, observations, "total", all, compared);
    explain(observations, all);
    if (matrix_.paired && matrix_.blocks.size() == 1) {
      name_only_solved(observations);
    }
    return true;
  }

  void add_line(MatrixBlock& block, const Observations& observations, std::string label,
                ItemSpan items, const std::vector<bool>& compared) {
    const Items common = observations.common(items, compared);
    block.lines.push_back({std::move(label), static_cast<std::uint32_t>(items.size()),
                           static_cast<std::uint32_t>(common.size()),
                           matrix_.paired ? head_to_head(observations, items) : HeadToHead()});
    const std::optional<bool> maximised = observations.direction(common);
    double best = not_measured;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      block.values.push_back(observations.aggregate(common, column));
      best = better_of(best, block.values.back(), maximised.value_or(false));
    }
    for (const double value : std::span(block.values).last(columns_.size())) {
      block.best.push_back(maximised && columns_.size() > 1 && !std::isnan(value) &&
                           !is_worse(value, best, *maximised));
    }
    directions_.push_back(maximised);
  }

  void explain(const Observations& observations, ItemSpan all) {
    const Measure& measure = observations.measure();
    caption_.add_common(observations, all).add_values(observations, all);
    if (measure.needs_solution() && matrix_.by == "instance") {
      caption_.add("An instance's own line shows a value for every configuration that solved it.");
    } else if (measure.needs_solution() && !matrix_.by.empty() && matrix_.by != "group") {
      caption_.add(
          "Each line above the total compares only the configurations that solved any of that "
          "line's instances, on the instances that all of them solved.");
    }
    if (measure.aggregate == Aggregate::geomean) {
      caption_.add_zeros(observations, "the geometric mean");
    }
    if (measures_.size() == 1 || !observations.direction(all)) {
      caption_.add_direction(observations, all);
    }
  }

  void name_only_solved(const Observations& pair) {
    for (const std::uint32_t item : pair.all()) {
      const HeadToHead one = head_to_head(pair, {&item, 1});
      if (one.only_first + one.only_second > 0) {
        std::vector<std::string>& names = matrix_.only_solved[one.only_second];
        std::string name = results_.instances[pair.instance(item)].label();
        if (names.empty() || names.back() != name) {
          names.push_back(std::move(name));
        }
      }
    }
  }

  void describe() {
    const std::string what = measures_.size() == 1 ? measure_title(measures_[0], true) : "summary";
    matrix_.title = titled(matrix_.by.empty() ? what : what + " by " + matrix_.by,
                           table_name(results_, *matrix_.table));
    matrix_.name = slug(fmt::format("{} {} {} {} {}", table_name(results_, *matrix_.table),
                                    measures_.size() == 1 ? measures_[0].given : what,
                                    matrix_.by.empty() ? "" : "by " + matrix_.by,
                                    matrix_.dominance ? "dominance" : "",
                                    matrix_.paired ? listed(matrix_.columns, "vs") : ""));
    if (matrix_.paired) {
      caption_.add(fmt::format(
          "A difference is the first column minus the second, and a ratio is the first divided by "
          "the second. Wins and losses count the {}s on which the first is better and worse.",
          item_noun(options_.per)));
    }
    matrix_.caption = caption_.text();
  }

  void count_dominance() {
    const MatrixBlock values = std::move(matrix_.blocks.at(0));
    const std::size_t lines = values.lines.size() - 1;
    const std::size_t size = columns_.size();
    const auto beats = [&](std::size_t one, std::size_t other) {
      double count = 0;
      for (std::size_t line = 0; line < lines; ++line) {
        count += static_cast<double>(
            directions_[line] && is_worse(values.values[line * size + other],
                                          values.values[line * size + one], *directions_[line]));
      }
      return count;
    };
    MatrixBlock& block = matrix_.blocks[0] = {values.measure};
    for (std::size_t row = 0; row < size; ++row) {
      block.lines.push_back(values.lines.back());
      block.lines.back().label = matrix_.columns[row];
      for (std::size_t column = 0; column < size; ++column) {
        block.values.push_back(row == column ? not_measured : beats(row, column));
        block.best.push_back(block.values.back() > beats(column, row));
      }
    }
    const bool is_parameter = matrix_.by != "group" && matrix_.by != "instance";
    matrix_.caption.insert(
        0,
        fmt::format(
            "Each cell shows in how many of the {}{} the row's configuration beats the column's. ",
            counted(lines, is_parameter ? "value" : matrix_.by),
            is_parameter ? " of " + matrix_.by : ""));
  }

  const Results& results_;
  const MatrixOptions& options_;
  Caption caption_;
  std::vector<Measure> measures_;
  std::vector<std::uint32_t> columns_;
  std::vector<std::optional<bool>> directions_;  ///< of each line
  Matrix matrix_;
};

}  // namespace

Matrix matrix_by_group(const Report& report, const Table& table, const Measure& measure) {
  return MatrixBuilder(report, table, {.by = "group"}, {measure}).build().value();
}

}  // namespace report

std::vector<Matrix> tabulate(const Report& report, const MatrixOptions& options) {
  if (options.dominance && report.options.measures.size() > 1) {
    throw InputError("--dominance takes only one measure");
  }
  if (options.contrast && report.options.pair.empty()) {
    throw InputError("a difference or a ratio needs a pair of configurations: give --pair twice");
  }
  std::vector<Matrix> matrices;
  for (const Table* table : report::tables_to_show(report)) {
    if (auto matrix = report::MatrixBuilder(report, *table, options, table->measures).build()) {
      matrices.push_back(std::move(*matrix));
    }
  }
  if (matrices.empty()) {
    report::refuse_key(*report.results, options.by);
  }
  return matrices;
}

}  // namespace opbench
