#include "report/read/csv_rows.hpp"

#include "report/phrases.hpp"
#include "report/read/local_number.hpp"

#include <opbench/csv.hpp>
#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace opbench::report {
namespace {

using Record = std::vector<std::string>;

/// One record at a time, with the line on which each starts.
class Records {
 public:
  Records(const Text& text, char separator)
      : text_(text), rest_(text.content()), separator_(separator) {}

  /// Passes over whole lines unread, since a title need not be CSV.
  void skip_to(std::size_t line) {
    for (; consumed_ + 1 < line; ++consumed_) {
      take_line(rest_);
    }
  }

  /// The next record that has any content, or null.
  Record* next() {
    while (!rest_.empty()) {
      line_ = consumed_ + 1;
      std::string_view lines = rest_;
      record_ = take_csv_record(rest_, separator_);
      for (lines.remove_suffix(rest_.size()); !lines.empty(); ++consumed_) {
        take_line(lines);
      }
      if (!record_.well_quoted) {
        throw InputError(text_.name(), line_, "a quotation mark is out of place or never closed");
      }
      if (!std::ranges::all_of(record_.cells, &std::string::empty)) {
        return &record_.cells;
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  static void take_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    text = {end, text.end()};
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }

  const Text& text_;
  std::string_view rest_;
  char separator_;
  CsvRecord record_;
  std::size_t line_ = 0;
  std::size_t consumed_ = 0;
};

struct Header {
  std::size_t line = 0;
  char separator = ',';
  Record names = {};
};

/// A heading as the name of a field: "Wall Time S" is wall_time_s.
std::string field_name(std::string_view heading) {
  if (heading.starts_with("\xEF\xBB\xBF")) {
    heading.remove_prefix(3);
  }
  std::string name = lower_case(trim(heading));
  std::ranges::replace(name, ' ', '_');
  return name;
}

/// The first line that names the columns, whatever stands above it.
Header find_header(const Text& text) {
  Lines lines(text);
  while (const auto line = lines.next()) {
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::string cuts{separator, '"'};
      const auto has = [&, headings = split(*line, cuts)](std::string_view name) {
        return std::ranges::find(headings, name, field_name) != headings.end();
      };
      if (has("planner") && has("outcome")) {
        Records records(text, separator);
        records.skip_to(lines.number());
        Header header{lines.number(), separator, *records.next()};
        std::ranges::transform(header.names, header.names.begin(), field_name);
        return header;
      }
    }
  }
  throw InputError(text.name(), 0,
                   "holds no results: it is not JSON, and no line names the columns 'planner' and "
                   "'outcome'");
}

/// Any column that we do not know may be a validator's measure, or somebody's own remarks.
enum class Holds : std::uint8_t { text, numbers, anything };

Holds content_of(std::string_view name) {
  const Column column = Column::named(name);
  if (!column.is_known()) {
    return Holds::anything;
  }
  return column.type() == ColumnInfo::Type::other ? Holds::text : Holds::numbers;
}

/// R and pandas write these for an empty cell. A name that a row must have is never one.
bool is_missing(std::string_view name, std::string_view cell) {
  return (cell == "NA" || cell == "NaN" || cell == "nan") && name != "instance" &&
         name != "planner" && name != "adapter";
}

class CsvRows {
 public:
  explicit CsvRows(const Text& text) : text_(text), header_(find_header(text)), row_(text.name()) {
    for (const std::string& name : header_.names) {
      holds_.push_back(content_of(name));
    }
    find_decimal_mark();
  }

  void read(const RowVisitor& visit) {
    Records records(text_, header_.separator);
    records.skip_to(header_.line);
    while (Record* record = records.next()) {
      // The header comes again where files were concatenated.
      if (!std::ranges::equal(*record, header_.names, {}, field_name)) {
        row_.start(records.line());
        fill(*record);
        visit(row_);
      }
    }
  }

 private:
  /// Takes the mark from the first number that can be read only one way.
  void find_decimal_mark() {
    Records records(text_, header_.separator);
    records.skip_to(header_.line);
    for (const Record* record = nullptr; !mark_ && (record = records.next()) != nullptr;) {
      for (std::size_t i = 0; i < std::min(record->size(), holds_.size()) && !mark_; ++i) {
        mark_ = holds_[i] == Holds::numbers ? evident_decimal_mark((*record)[i]) : std::nullopt;
      }
    }
  }

  void fill(Record& record) {
    const Record& names = header_.names;
    const auto unnamed = [](const Record& cells, std::size_t from) {
      return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(from), cells.end(),
                         [](const std::string& cell) { return cell.empty(); });
    };
    const std::size_t shared = std::min(record.size(), names.size());
    if (!unnamed(record, shared) || !unnamed(names, shared)) {
      row_.fail(fmt::format("the row has {}, but the header on line {} has {}",
                            counted(record.size(), "cell"), header_.line, names.size()));
    }
    for (std::size_t i = 0; i < shared; ++i) {
      std::string& cell = record[i];
      if (is_missing(names[i], cell)) {
        cell.clear();
      } else if (holds_[i] == Holds::numbers ||
                 (holds_[i] == Holds::anything && plain_number(trim(cell), mark_.value_or('.')))) {
        cell = read_number(names[i], trim(cell));
      } else if (cell.starts_with('\'') && needs_apostrophe(cell)) {
        cell.erase(0, 1);
      }
      if (!names[i].empty()) {
        row_.add(names[i], trim(cell));
      }
    }
  }

  [[nodiscard]] std::string read_number(const std::string& name, std::string_view cell) const {
    const auto with_point = plain_number(cell, '.');
    const auto with_comma = plain_number(cell, ',');
    if (!with_point && !with_comma) {
      return std::string(cell);
    }
    const bool as_programs_write = header_.separator == ',' && with_point == cell;
    if (!mark_ && with_point != with_comma && !as_programs_write) {
      row_.fail(
          fmt::format("'{}' is {}, and no other number shows whether that is a decimal mark; "
                      "save the file without thousands separators",
                      name, quote(cell)));
    }
    const auto& number = mark_ == ',' ? with_comma : with_point;
    if (!number) {
      row_.fail(fmt::format("'{}' is {}, but earlier numbers have the decimal mark '{}'", name,
                            quote(cell), *mark_));
    }
    return *number;
  }

  const Text& text_;
  Header header_;
  RowText row_;
  std::vector<Holds> holds_;
  std::optional<char> mark_;
};

}  // namespace

void read_csv_rows(const std::filesystem::path& file, const RowVisitor& visit) {
  const Text text = Text::read(file);
  CsvRows(text).read(visit);
}

bool needs_apostrophe(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
}

}  // namespace opbench::report
