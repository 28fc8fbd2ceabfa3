#include "results/row_lines.hpp"

#include "data/json_reader.hpp"
#include "data/schema.hpp"
#include "results/line_reader.hpp"
#include "results/row_fields.hpp"

#include <opbench/text.hpp>

#include <rapidjson/reader.h>

namespace opbench {
namespace {

// Checks a line's syntax, and picks out the little that says which row it is.
class Heading : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Heading> {
 public:
  bool read(std::string_view text) {
    scratch_.assign(text);
    depth_ = 0;
    version = run_id = outcome = {};
    rapidjson::InsituStringStream stream(scratch_.data());
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    return !reader_.Parse<flags>(stream, *this).IsError() && stream.Tell() == text.size();
  }

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_ = {text, size};
    return true;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (depth_ == 1 && (key_ == "run_id" || key_ == "outcome" || key_ == "schema_version")) {
      (key_ == "run_id" ? run_id : (key_ == "outcome" ? outcome : version)) = {text, size};
    }
    return true;
  }
  bool StartObject() { return ++depth_ < 64; }
  bool StartArray() { return StartObject(); }
  bool EndObject(rapidjson::SizeType /*count*/) { return --depth_ >= 0; }
  bool EndArray(rapidjson::SizeType count) { return EndObject(count); }

  std::string_view version;
  std::string_view run_id;
  std::string_view outcome;

 private:
  rapidjson::Reader reader_;
  std::string scratch_;
  std::string_view key_;
  int depth_ = 0;
};

Value checked_row(const RowLine& line) {
  Value row = parse_json(line.text, line.file, static_cast<std::uint32_t>(line.number));
  Schema::row().check(row, line.file);
  return row;
}

// The inverses of row_writer.cpp's stored().

void restore(const Value& stored, Value& field) { field = stored; }
void restore(const Value& stored, std::string& field) { field = stored.text(); }
void restore(const Value& stored, bool& field) { field = stored.boolean(); }
void restore(const Value& stored, double& field) { field = stored.number(); }
void restore(const Value& stored, std::uint64_t& field) { field = stored.natural(); }
void restore(const Value& stored, Outcome& field) { field = parse_outcome(stored.text()).value(); }
void restore(const Value& stored, TimedCost& field) {
  field = {stored["time_s"].number(), stored["cost"].number()};
}
void restore(const Value& stored, Excerpt& field) {
  field = {stored["file"].text(), stored["offset"].natural(), stored["bytes"].natural()};
}

template <class T>
void restore(const Value& stored, std::optional<T>& field) {
  T content{};
  restore(stored, content);
  field = std::move(content);
}

template <class T>
void restore(const Value& stored, std::vector<T>& field) {
  for (const Value& item : stored.items()) {
    restore(item, field.emplace_back());
  }
}

}  // namespace

void RowLine::fail(const std::string& message) const { throw InputError(file, number, message); }

Row RowLine::parse() const {
  const Value stored = checked_row(*this);
  Row row;
  for_each_field(row, [&](std::string_view name, auto& field) {
    if (const Value& value = stored[name]; !value.is_null()) {
      restore(value, field);
    }
  });
  for (const auto& [name, value] : stored.members()) {
    if (Schema::row().definition()["properties"][name].is_null()) {
      row.measures.set(name, value);
    }
  }
  return row;
}

WholeLines for_each_row_line(const std::filesystem::path& file, const RowLineVisitor& visit,
                             std::uint64_t from) {
  WholeLines whole{.bytes = from};
  if (!std::filesystem::exists(file)) {
    return whole;
  }
  const std::string version = std::to_string(row_schema_version);
  LineReader lines(file, from);
  Heading heading;
  while (const auto text = lines.next()) {
    const bool is_json = heading.read(*text);
    if (!is_json && !lines.ended()) {
      break;
    }
    const auto outcome = parse_outcome(heading.outcome);
    const RowLine line{*text, std::string(heading.run_id), outcome.value_or(Outcome::error), file,
                       lines.number()};
    // The schema is too slow for a million rows. It checks the first, and explains a bad one.
    const bool looks_right =
        is_json && outcome && heading.version == version && !line.run_id.empty();
    if (!looks_right || whole.bytes == 0) {
      checked_row(line);
    }
    visit(line);
    whole = {lines.offset(), !lines.ended()};
  }
  return whole;
}

}  // namespace opbench
