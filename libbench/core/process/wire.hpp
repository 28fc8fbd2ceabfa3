// The encoding of messages between the library and its helper programs. Both ends come from one
// build, so plain structs travel as their bytes. Any other struct has a function `fields`, found by
// argument lookup, that ties its members.
#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace opbench::wire {

template <class A, class B>
auto fields(std::pair<A, B>& pair) {
  return std::tie(pair.first, pair.second);
}

template <class T>
concept List = requires(T list) { list.resize(0); };

template <class T>
concept Optional = requires(T maybe) { maybe.has_value(); };

template <class T>
void put(std::string& out, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    put(out, value.size());
    out += value;
  } else if constexpr (List<T>) {
    put(out, value.size());
    for (const auto& item : value) {
      put(out, item);
    }
  } else if constexpr (Optional<T>) {
    put(out, value.has_value());
    if (value) {
      put(out, *value);
    }
  } else {
    std::apply([&](const auto&... member) { (put(out, member), ...); },
               fields(const_cast<T&>(value)));
  }
}

inline void require(std::string_view in, std::size_t bytes) {
  if (bytes > in.size()) {
    throw std::runtime_error("a message between opbench's processes is cut short");
  }
}

template <class T>
void take(std::string_view& in, T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    require(in, sizeof(value));
    std::memcpy(static_cast<void*>(&value), in.data(), sizeof(value));
    in.remove_prefix(sizeof(value));
  } else if constexpr (List<T>) {
    std::size_t size = 0;
    take(in, size);
    require(in, size);
    if constexpr (std::is_same_v<T, std::string>) {
      value = in.substr(0, size);
      in.remove_prefix(size);
    } else {
      value.resize(size);
      for (auto& item : value) {
        take(in, item);
      }
    }
  } else if constexpr (Optional<T>) {
    bool present = false;
    take(in, present);
    if (present) {
      take(in, value.emplace());
    }
  } else {
    std::apply([&](auto&... member) { (take(in, member), ...); }, fields(value));
  }
}

template <class T>
std::string encode(const T& value) {
  std::string out;
  put(out, value);
  return out;
}

template <class T>
T decode(std::string_view in) {
  T value{};
  take(in, value);
  return value;
}

}  // namespace opbench::wire
