#pragma once

#include <opbench/value.hpp>

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>

namespace opbench {

/// The text with every byte that is not part of a UTF-8 character replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

/// Sends a value to a RapidJSON handler. Returns false as soon as the handler does.
template <class Handler>
bool emit(const Value& value, Handler& handler) {
  const auto size = [](const auto& list) { return static_cast<rapidjson::SizeType>(list.size()); };
  return value.visit([&]<class T>(const T& content) -> bool {
    if constexpr (std::is_same_v<T, bool>) {
      return handler.Bool(content);
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      return handler.Uint64(content);
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
      return handler.Int64(content);
    } else if constexpr (std::is_same_v<T, double>) {
      return std::isfinite(content) ? handler.Double(content) : handler.Null();
    } else if constexpr (std::is_same_v<T, std::string>) {
      const std::string text = valid_utf8(content);
      return handler.String(text.c_str(), size(text), true);
    } else if constexpr (std::is_same_v<T, Value::Array>) {
      bool going = handler.StartArray();
      for (const Value& item : content) {
        going = going && emit(item, handler);
      }
      return going && handler.EndArray(size(content));
    } else if constexpr (std::is_same_v<T, Value::Object>) {
      bool going = handler.StartObject();
      for (const auto& [name, member] : content) {
        const std::string key = valid_utf8(name);
        going = going && handler.Key(key.c_str(), size(key), true) && emit(member, handler);
      }
      return going && handler.EndObject(size(content));
    } else {
      return handler.Null();
    }
  });
}

/// Writes JSON piece by piece, and always leaves it valid.
class JsonWriter {
 public:
  void begin_object() { writer_.StartObject(); }
  void end_object() { writer_.EndObject(); }
  void write(const Value& value) { emit(value, writer_); }

  void member(std::string_view key, const Value& value) {
    const std::string name = valid_utf8(key);
    writer_.Key(name.c_str(), static_cast<rapidjson::SizeType>(name.size()));
    write(value);
  }

  [[nodiscard]] std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace opbench
