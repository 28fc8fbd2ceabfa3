#include "data/json_writer.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

namespace opbench {

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
    return std::string(text);
  }
  std::string valid;
  while (!text.empty()) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned code_point = 0;
    const bool decoded = rapidjson::UTF8<>::Decode(stream, &code_point);
    valid += decoded ? text.substr(0, stream.Tell()) : "\uFFFD";
    text.remove_prefix(decoded ? stream.Tell() : 1);
  }
  return valid;
}

}  // namespace opbench
