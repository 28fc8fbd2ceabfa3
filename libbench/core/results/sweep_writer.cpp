#include "results/sweep_writer.hpp"

#include "results/stored_sweep.hpp"
#include "results/timestamp.hpp"

#include <opbench/error.hpp>

#include <fmt/core.h>

#include <fstream>

namespace opbench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t batch_bytes = std::size_t{1} << 20;

// These files only grow, so of two copies one must be the start of the other.
void copy_what_is_new(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  AppendFile target(to);
  std::ifstream source(from, std::ios::binary);
  std::ifstream present(to, std::ios::binary);
  std::uint64_t unchecked = target.size();
  std::string piece(std::min<std::size_t>(batch_bytes, fs::file_size(from) + 1), '\0');
  while (source.read(piece.data(), static_cast<std::streamsize>(piece.size())).gcount() > 0) {
    const std::string_view read(piece.data(), static_cast<std::size_t>(source.gcount()));
    std::string known(std::min<std::size_t>(unchecked, read.size()), '\0');
    present.read(known.data(), static_cast<std::streamsize>(known.size()));
    if (!read.starts_with(known)) {
      throw InputError(from, 0, "is not the same as " + to.string());
    }
    unchecked -= known.size();
    target.append(read.substr(known.size()));
  }
}

}  // namespace

SweepFiles files_of_sweep(const fs::path& folder) {
  const Manifest manifest = read_manifest(manifest_of(folder));
  const std::optional<ShardRecord>& shard = manifest.settings.shard;
  const std::string mark =
      shard ? fmt::format("-{}of{}-{}", shard->index, shard->count, stamp_of(manifest.created_utc))
            : "";
  return {rows_file, "solutions" + mark + ".txt", "logs" + mark + ".txt"};
}

SweepWriter::SweepWriter(const fs::path& folder, const SweepFiles& files)
    : folder_(folder), files_(files), rows_(folder / files.rows) {
  if (!rows_.try_lock()) {
    throw InputError(folder, 0, "another process is running this sweep");
  }
}

void SweepWriter::recover(Ledger& ledger) {
  const WholeLines whole =
      for_each_row_line(folder_ / files_.rows, [&](const RowLine& line) { ledger.enter(line); });
  rows_.truncate(whole.bytes);
  if (whole.lacks_line_end) {
    rows_.append("\n");
  }
}

void SweepWriter::import(const fs::path& sweep, Ledger& ledger,
                         const std::function<bool(const RowLine&)>& wanted) {
  std::string batch;
  for_each_row_of_sweep(sweep, [&](const RowLine& line) {
    if (const std::size_t position = ledger.position_of(line);
        !ledger.has_row(position) && wanted(line)) {
      ledger.enter(position, line.outcome);
      batch.append(line.text) += '\n';
    }
    if (batch.size() > batch_bytes) {
      rows_.append(batch);
      batch.clear();
    }
  });
  rows_.append(batch);
  // After the rows, as the other sweep may still be growing.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sweep)) {
    if (entry.path().extension() == ".txt" && entry.is_regular_file() && !entry.is_symlink()) {
      copy_what_is_new(entry, folder_ / entry.path().lexically_relative(sweep));
    }
  }
}

// The heading is for people who search the file. Programs go by the excerpt.
Excerpt SweepWriter::keep(std::optional<AppendFile>& file, const std::string& name,
                          const std::string& run_id, std::string_view text) const {
  if (!file) {
    file.emplace(folder_ / name);
  }
  const std::string heading = "==> " + run_id + " <==\n";
  Excerpt excerpt{name, file->size() + heading.size(), text.size()};
  file->append(heading);
  file->append(text);
  file->append(text.ends_with('\n') ? "" : "\n");
  return excerpt;
}

Excerpt SweepWriter::keep_solution(const std::string& run_id, std::string_view solution) {
  return keep(solutions_, files_.solutions, run_id, solution);
}

Excerpt SweepWriter::keep_log(const std::string& run_id, std::string_view log) {
  return keep(logs_, files_.logs, run_id, log);
}

void SweepWriter::append(std::string_view row) {
  rows_.append(std::string(row) + "\n");
  sync_if_due();
}

void SweepWriter::sync_if_due() {
  if (monotonic_s() - synced_at_ > 1) {
    sync();
  }
}

// Rows go last, so that a synced row never points at text that was lost.
void SweepWriter::sync() {
  for (std::optional<AppendFile>* texts : {&solutions_, &logs_}) {
    if (*texts) {
      (*texts)->sync();
    }
  }
  rows_.sync();
  synced_at_ = monotonic_s();
}

}  // namespace opbench
