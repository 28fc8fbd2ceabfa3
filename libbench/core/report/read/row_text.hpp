// Every format of rows is first brought to this one form, so that its meaning is read only once.
#pragma once

#include <opbench/outcome.hpp>
#include <opbench/value.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace opbench::report {

/// The fields that reports look at. Each has the name of its enumerator.
enum class Column : std::uint8_t {
  schema_version,
  run_id,
  suite,
  family,
  instance,
  instance_group,
  problem_hash,
  files,
  parameters,
  generator,
  adapter,
  planner,
  heuristic,
  variant,
  config,
  stages,
  seed,
  repetition,
  timeout_s,
  memory_limit_mb,
  outcome,
  solved,
  valid,
  error,
  note,
  wall_time_s,
  cost,
  solutions,
  solution,
  log,
  claims,
  claimed_unsolvable,
  claimed_cost,
  expanded,
  timestamp_utc,
  sweep_started_utc,
  validator,
  plugin_version,
  package_versions,
  jobs,
  harness_version,
  harness_sha,
  compiler,
  platform,
  cpu_model,
  cpu_count,
  hostname,
  other,
};

std::string_view name_of(Column column);
Column column_named(std::string_view name);

/// A row's fields as text; a list or an object is its JSON. It owns none of that text.
class RowText {
 public:
  struct Field {
    std::string_view name;
    std::string_view text;
  };

  explicit RowText(std::string file) : file_(std::move(file)) {}

  /// Forgets the fields, to take those of the row on this line.
  void start(std::size_t line);
  void add(std::string_view name, std::string_view text);
  void set(Column column, std::string_view text);

  /// A field that is absent is empty.
  std::string_view operator[](Column column) const {
    const std::uint32_t place = places_[static_cast<std::size_t>(column)];
    return place == 0 ? std::string_view() : fields_[place - 1].text;
  }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

  /// Each of these throws InputError, with file and line, if the field holds something else.
  [[nodiscard]] std::string_view required(Column column) const;
  [[nodiscard]] double number(Column column) const;  ///< not_measured if it is absent
  [[nodiscard]] double seconds(Column column) const;
  [[nodiscard]] std::uint64_t natural(Column column, std::uint64_t if_absent = 0) const;
  [[nodiscard]] bool boolean(Column column) const;
  [[nodiscard]] Value object(Column column) const;  ///< with sorted keys; null if it is empty
  [[nodiscard]] Value list(Column column) const;
  [[nodiscard]] std::vector<std::string> names(Column column) const;
  [[nodiscard]] Outcome outcome() const;

  [[noreturn]] void fail(const std::string& message) const;

 private:
  [[noreturn]] void refuse(Column column, std::string_view expected) const;
  [[nodiscard]] Value json(Column column) const;

  std::string file_;
  std::size_t line_ = 0;
  std::vector<Field> fields_;
  std::array<std::uint32_t, static_cast<std::size_t>(Column::other)> places_{};  ///< from 1
};

using RowVisitor = std::function<void(RowText&)>;

}  // namespace opbench::report
