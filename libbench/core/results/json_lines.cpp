#include "results/json_lines.hpp"

#include "data/json_reader.hpp"
#include "results/line_reader.hpp"

#include <opbench/error.hpp>

namespace opbench {

WholeLines for_each_json_line(const std::filesystem::path& file,
                              const std::function<void(const Value&)>& visit) {
  LineReader lines(file);
  WholeLines whole;
  while (const auto line = lines.next()) {
    Value value;
    try {
      value = parse_json(*line, file, static_cast<std::uint32_t>(lines.number()));
    } catch (const InputError&) {
      if (!lines.ended()) {
        break;
      }
      throw;
    }
    visit(value);
    whole = {lines.offset(), !lines.ended()};
  }
  return whole;
}

}  // namespace opbench
