#include "results/json_lines.hpp"

#include "data/json_reader.hpp"

#include <opbench/text.hpp>

#include <fstream>

namespace opbench {

WholeLines for_each_json_line(const std::filesystem::path& file,
                              const std::function<void(const Value&)>& visit) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(file, 0, std::generic_category().message(errno));
  }
  WholeLines whole;
  std::uint32_t number = 0;
  for (std::string line; std::getline(stream, line);) {
    ++number;
    if (!trim(line).empty()) {
      Value value;
      try {
        value = parse_json(line, file, number);
      } catch (const InputError&) {
        if (stream.eof()) {
          break;
        }
        throw;
      }
      visit(value);
    }
    whole = {whole.bytes + line.size() + (stream.eof() ? 0 : 1), stream.eof()};
  }
  return whole;
}

}  // namespace opbench
