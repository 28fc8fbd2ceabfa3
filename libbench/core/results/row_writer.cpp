#include "data/json_writer.hpp"
#include "results/row_fields.hpp"

#include <opbench/row.hpp>

namespace opbench {
namespace {

// The stored form of each kind of field. Null leaves the field out.

Value stored(Value value) { return value; }
Value stored(Outcome outcome) { return to_string(outcome); }

Value stored(const TimedCost& solution) {
  return Value::Object{{"time_s", solution.time_s}, {"cost", solution.cost}};
}

Value stored(const Excerpt& excerpt) {
  return Value::Object{
      {"file", excerpt.file}, {"offset", excerpt.offset}, {"bytes", excerpt.bytes}};
}

template <class T>
Value stored(const std::optional<T>& field) {
  return field ? stored(*field) : Value();
}

template <class T>
Value stored(const std::vector<T>& list) {
  Value::Array items;
  for (const T& item : list) {
    items.push_back(stored(item));
  }
  return list.empty() ? Value() : Value(std::move(items));
}

}  // namespace

std::string Row::json() const {
  JsonWriter writer;
  writer.begin_object();
  writer.member("schema_version", row_schema_version);
  for_each_field(*this, [&](std::string_view name, const auto& field) {
    if (const Value value = stored(field); !value.is_null()) {
      writer.member(name, value);
    }
  });
  for (const auto& [name, measure] : measures.members()) {
    // A validator's measure never replaces a field of the row.
    bool taken = name == "schema_version";
    for_each_field(*this, [&](std::string_view field, const auto&) { taken |= field == name; });
    if (!taken && measure.is_number()) {
      writer.member(name, measure);
    }
  }
  writer.end_object();
  return writer.text();
}

}  // namespace opbench
