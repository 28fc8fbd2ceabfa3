#include "results/sweep_writer.hpp"

#include "data/schema.hpp"
#include "results/json_lines.hpp"
#include "results/stored_sweep.hpp"

#include <opbench/error.hpp>

namespace opbench {
namespace {

constexpr const char* solutions_file = "solutions.txt";
constexpr const char* logs_file = "logs.txt";

// The heading is for people who search the file. Programs go by the excerpt.
Excerpt keep(AppendFile& file, const char* name, const std::string& run_id, std::string_view text) {
  const std::string heading = "==> " + run_id + " <==\n";
  Excerpt excerpt{name, file.size() + heading.size(), text.size()};
  file.append(std::string(heading).append(text).append(text.ends_with('\n') ? "" : "\n"));
  return excerpt;
}

AppendFile locked_rows(const std::filesystem::path& folder) {
  AppendFile rows(folder / rows_file);
  if (!rows.try_lock()) {
    throw InputError(folder, 0, "another process is running this sweep");
  }
  return rows;
}

}  // namespace

SweepWriter::SweepWriter(const std::filesystem::path& folder)
    : folder_(folder),
      rows_(locked_rows(folder)),
      solutions_(folder / solutions_file),
      logs_(folder / logs_file) {}

void SweepWriter::recover(
    const std::function<void(const std::string&, Outcome, std::size_t)>& visit) {
  const std::string file = folder_ / rows_file;
  const WholeLines whole = for_each_json_line(file, [&](const Value& row) {
    Schema::row().check(row, file);
    visit(row["run_id"].text(), parse_outcome(row["outcome"].text()).value(), row.line());
  });
  rows_.truncate(whole.bytes);
  if (whole.lacks_line_end) {
    rows_.append("\n");
  }
}

Excerpt SweepWriter::keep_solution(const std::string& run_id, std::string_view solution) {
  return keep(solutions_, solutions_file, run_id, solution);
}

Excerpt SweepWriter::keep_log(const std::string& run_id, std::string_view log) {
  return keep(logs_, logs_file, run_id, log);
}

void SweepWriter::append(const Row& row) {
  rows_.append(row.json() + "\n");
  sync_if_due();
}

void SweepWriter::sync_if_due() {
  if (monotonic_s() - synced_at_ > 1) {
    sync();
  }
}

// Rows go last, so that a synced row never points at text that was lost.
void SweepWriter::sync() {
  solutions_.sync();
  logs_.sync();
  rows_.sync();
  synced_at_ = monotonic_s();
}

}  // namespace opbench
