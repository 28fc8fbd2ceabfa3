#pragma once

#include <opbench/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opbench {

/// Assembles a Value from a parser's events, and enforces what JSON and YAML have in common: no
/// duplicate keys and no deep nesting.
class ValueBuilder {
 public:
  static constexpr std::size_t max_depth = 64;

  explicit ValueBuilder(std::string file) : file_(std::move(file)) {}

  void open(bool is_object, std::uint32_t line);
  void key(std::string name, std::uint32_t line);
  void add(Value value, std::uint32_t line);

  /// Ends the innermost list or object, and returns it for add().
  Value close();

  [[nodiscard]] bool expects_key() const;
  /// Those of the innermost object so far.
  [[nodiscard]] const Value::Object& members() const { return open_.back().members; }
  [[nodiscard]] std::size_t depth() const { return open_.size(); }
  Value take() { return std::move(root_); }

 private:
  struct Container {
    bool is_object = false;
    std::uint32_t line = 0;
    Value::Array items = {};
    Value::Object members = {};
    bool has_key = false;
  };

  std::string file_;
  std::vector<Container> open_;
  Value root_;
};

/// The exact number that a JSON number spells, or nothing if it is out of range.
std::optional<Value> parse_number_value(std::string_view text);

}  // namespace opbench
