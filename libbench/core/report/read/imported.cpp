#include "report/read/imported.hpp"

#include <opbench/row.hpp>
#include <opbench/text.hpp>

#include <fmt/core.h>

namespace opbench::report {
namespace {

/// It also marks a row that was translated once, exported, and is now read again.
constexpr std::string_view own_validator = "the planner's own library";

Outcome honest_outcome(RowText& row) {
  const Outcome outcome = row.outcome();
  if (outcome != Outcome::solved) {
    return outcome;
  }
  std::ignore = row.required(Column::valid);
  if (!row.boolean(Column::valid)) {
    if (row[Column::error].empty()) {
      row.set(Column::error, "the plan was rejected");
    }
    return Outcome::invalid;
  }
  if (row.seconds(Column::wall_time_s) > row.seconds(Column::timeout_s)) {
    row.set(Column::note, "openplan-bench accepted this answer, but it came after the budget");
    return Outcome::timeout;
  }
  return outcome;
}

}  // namespace

bool is_imported(const RowText& row) {
  const std::uint64_t version =
      row.natural(Column::schema_version, row[Column::valid].empty() ? row_schema_version : 1);
  if (version == 0 || version > row_schema_version) {
    row.fail(fmt::format("the row has schema_version {}, and this opbench reads 1 to {}", version,
                         row_schema_version));
  }
  return version < row_schema_version;
}

void Importer::translate(RowText& row) {
  if (row[Column::validator] == own_validator) {
    return;
  }
  const Outcome outcome = honest_outcome(row);
  row.set(Column::outcome, to_string(outcome));
  row.set(Column::validator, own_validator);
  row.set(Column::solved, {});
  row.set(Column::valid, {});
  if (outcome != Outcome::solved) {
    row.set(Column::claimed_cost, row[Column::cost]);
    row.set(Column::cost, {});
  }
  if (!was_attempted(outcome)) {
    row.set(Column::wall_time_s, {});
  }
  if (row.natural(Column::schema_version, 1) < 3) {
    row.set(Column::sweep_started_utc, row[Column::timestamp_utc]);
    row.set(Column::timestamp_utc, {});
  }
  if (row[Column::schema_version].empty()) {
    row.set(Column::schema_version, "1");
  }
  describe_generator(row);
}

/// Their one generator shows only in the name: random_obstacles/16x16/n8/d0.15.
void Importer::describe_generator(RowText& row) {
  const std::vector<std::string_view> parts = split(row[Column::instance], "/");
  if (parts.size() != 4 || parts[0] != "random_obstacles") {
    return;
  }
  const auto size = parse_number<double>(parts[1].substr(0, parts[1].find('x')));
  const auto agents = parse_number<double>(parts[2].substr(1));
  const auto density = parse_number<double>(parts[3].substr(1));
  if (size && agents && density) {
    generator_ = Value(Value::Object{{"agents", *agents},
                                     {"density", *density},
                                     {"grid_size", *size},
                                     {"name", parts[0]}})
                     .json();
    row.set(Column::generator, generator_);
  }
}

}  // namespace opbench::report
