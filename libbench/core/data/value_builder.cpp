#include "data/value_builder.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace opbench {

void ValueBuilder::open(bool is_object, std::uint32_t line) {
  if (open_.size() == max_depth) {
    throw InputError(file_, line, fmt::format("nesting is deeper than {} levels", max_depth));
  }
  open_.push_back({.is_object = is_object, .line = line});
}

void ValueBuilder::key(std::string name, std::uint32_t line) {
  open_.back().members.emplace_back(std::move(name), Value()).second.set_line(line);
  open_.back().has_key = true;
}

void ValueBuilder::add(Value value, std::uint32_t line) {
  value.set_line(line);
  if (open_.empty()) {
    root_ = std::move(value);
  } else if (open_.back().is_object) {
    Value& member = open_.back().members.back().second;
    value.set_line(member.line());
    member = std::move(value);
    open_.back().has_key = false;
  } else {
    open_.back().items.push_back(std::move(value));
  }
}

Value ValueBuilder::close() {
  Container done = std::move(open_.back());
  open_.pop_back();
  std::vector<std::pair<std::string_view, std::uint32_t>> keys;
  keys.reserve(done.members.size());
  for (const auto& [name, member] : done.members) {
    keys.emplace_back(name, member.line());
  }
  std::ranges::sort(keys);
  const auto twin = std::ranges::adjacent_find(keys, {}, &decltype(keys)::value_type::first);
  if (twin != keys.end()) {
    throw InputError(file_, twin[1].second,
                     fmt::format("key {} is given twice", quote(twin->first)));
  }
  Value value = done.is_object ? Value(std::move(done.members)) : Value(std::move(done.items));
  value.set_line(done.line);
  return value;
}

bool ValueBuilder::expects_key() const {
  return !open_.empty() && open_.back().is_object && !open_.back().has_key;
}

std::optional<Value> parse_number_value(std::string_view text) {
  if (const auto natural = parse_number<std::uint64_t>(text)) {
    return *natural;
  }
  if (const auto integer = parse_number<std::int64_t>(text)) {
    return *integer;
  }
  return parse_number<double>(text);
}

}  // namespace opbench
