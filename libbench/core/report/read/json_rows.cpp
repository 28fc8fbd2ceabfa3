#include "report/read/json_rows.hpp"

#include "data/json_reader.hpp"
#include "data/json_writer.hpp"
#include "data/value_builder.hpp"
#include "results/line_reader.hpp"

#include <opbench/text.hpp>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace opbench::report {
namespace {

/// Splits one line into its fields without building a tree, which is most of a report's speed.
class RowParser : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RowParser> {
 public:
  explicit RowParser(RowText& row) : row_(row) {}

  /// Returns why the line is no JSON object, or null. The fields last until the next call.
  const char* parse(std::string_view line) {
    if (!line.starts_with('{')) {
      return "The line is not an object.";
    }
    // Parsing in place overwrites the text, and nested values are wanted as they were written.
    line_ = line;
    scratch_.assign(line);
    stream_ = rapidjson::InsituStringStream(scratch_.data());
    depth_ = 0;
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult result = reader_.Parse<flags>(stream_, *this);
    if (result.Code() == rapidjson::kParseErrorDocumentRootNotSingular) {
      row_.fail("more follows the row; each row needs a line of its own, ended by LF or CRLF");
    }
    if (result.IsError()) {
      return depth_ > ValueBuilder::max_depth ? "It is nested too deeply."
                                              : rapidjson::GetParseError_En(result.Code());
    }
    return stream_.Tell() == line.size() ? nullptr : "It holds a NUL byte.";
  }

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (depth_ == 1) {
      name_ = {text, size};
    }
    return true;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return add({text, size});
  }
  bool Null() { return add({}); }
  bool Bool(bool boolean) { return add(boolean ? "true" : "false"); }
  bool StartObject() { return open(); }
  bool StartArray() { return open(); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

 private:
  bool add(std::string_view text) {
    if (depth_ == 1) {
      row_.add(name_, text);
    }
    return true;
  }

  bool open() {
    if (depth_ == 1) {
      opened_at_ = stream_.Tell() - 1;
    }
    return ++depth_ <= ValueBuilder::max_depth;
  }

  bool close() {
    return --depth_ != 1 || add(line_.substr(opened_at_, stream_.Tell() - opened_at_));
  }

  RowText& row_;
  rapidjson::Reader reader_;
  rapidjson::InsituStringStream stream_{nullptr};
  std::string_view line_;
  std::string scratch_;
  std::string_view name_;
  std::size_t depth_ = 0;
  std::size_t opened_at_ = 0;
};

}  // namespace

bool read_json_lines(const std::filesystem::path& file, const RowVisitor& visit,
                     const std::function<bool(std::string_view line)>& skip) {
  RowText row(file.string());
  RowParser parser(row);
  LineReader lines(file);
  while (const auto line = lines.next()) {
    if (skip && skip(*line)) {
      continue;
    }
    row.start(lines.number());
    if (const char* fault = parser.parse(*line)) {
      // A power cut can leave zeros where the last row was to be.
      if (!lines.ended() && (line->starts_with('{') || line->starts_with('\0'))) {
        return true;
      }
      row.fail(std::string("not a row of JSON: ") + fault);
    }
    visit(row);
  }
  return false;
}

SuiteInfo read_json_document(const std::filesystem::path& file, const RowVisitor& visit) {
  const Value document = parse_json(valid_utf8(Text::read(file).content()), file.string());
  const Value& rows = document.is_object() ? document["rows"] : document;
  if (!rows.is_array()) {
    throw InputError(file.string(), 0, "has no list of 'rows', so it holds no results");
  }
  RowText row(file.string());
  std::vector<std::string> texts;
  for (const Value& item : rows.items()) {
    row.start(item.line());
    if (!item.is_object()) {
      row.fail("a row must be a JSON object");
    }
    texts.resize(item.members().size());
    for (std::size_t i = 0; const auto& [name, value] : item.members()) {
      texts[i] = value.is_null() ? "" : value.plain();
      row.add(name, texts[i++]);
    }
    visit(row);
  }
  const auto text = [&](std::string_view key) {
    return document[key].is_text() ? document[key].text() : std::string();
  };
  return {.name = text("suite"),
          .title = text("title"),
          .description = text("description"),
          .runner_grade = document["runner_grade"] == Value(true)};
}

}  // namespace opbench::report
