#include "data/json_reader.hpp"

#include "data/value_builder.hpp"

#include <opbench/text.hpp>

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

namespace opbench {
namespace {

class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(const rapidjson::MemoryStream& stream, const std::string& file, std::uint32_t first_line)
      : stream_(stream), file_(file), builder_(file), counted_(stream.begin_), line_(first_line) {}

  bool Null() { return add({}); }
  bool Bool(bool boolean) { return add(boolean); }
  bool StartObject() { return open(true); }
  bool StartArray() { return open(false); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return add(std::string(text, size));
  }

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.key({text, size}, line());
    return true;
  }

  // RapidJSON's own conversion misrounds, so numbers arrive as text.
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    auto number = parse_number_value({text, size});
    if (!number) {
      throw InputError(file_, line(), quote({text, size}) + " is out of range");
    }
    return add(std::move(*number));
  }

  std::uint32_t line() {
    line_ += static_cast<std::uint32_t>(std::count(counted_, stream_.src_, '\n'));
    counted_ = stream_.src_;
    return line_;
  }

  Value take() { return builder_.take(); }

 private:
  bool add(Value value) {
    builder_.add(std::move(value), line());
    return true;
  }

  bool open(bool is_object) {
    builder_.open(is_object, line());
    return true;
  }

  bool close() {
    Value value = builder_.close();
    const std::uint32_t opened = value.line();
    builder_.add(std::move(value), opened);
    return true;
  }

  const rapidjson::MemoryStream& stream_;
  const std::string& file_;
  ValueBuilder builder_;
  const char* counted_;
  std::uint32_t line_;
};

}  // namespace

Value parse_json(std::string_view json, const std::string& file, std::uint32_t first_line) {
  rapidjson::MemoryStream stream(json.data(), json.size());
  Handler handler(stream, file, first_line);
  constexpr unsigned flags =
      rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseValidateEncodingFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, handler);
  if (result.IsError()) {
    throw InputError(file, handler.line(),
                     std::string("not JSON: ") + rapidjson::GetParseError_En(result.Code()));
  }
  if (stream.Tell() != json.size()) {
    throw InputError(file, handler.line(), "not JSON: it holds a NUL byte");
  }
  return handler.take();
}

Value Value::parse_json(const Text& text) {
  return opbench::parse_json(text.content(), text.name());
}

}  // namespace opbench
