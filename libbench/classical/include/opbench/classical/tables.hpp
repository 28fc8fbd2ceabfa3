// The containers of a task. Each numbers its entries from 0, in the order of their arrival.
#pragma once

#include <opbench/classical/hash_index.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace opbench::classical {

/// A set of names.
class NameTable {
 public:
  std::uint32_t insert(std::string_view name);
  [[nodiscard]] std::uint32_t find(std::string_view name) const;  ///< or `none`

  const std::string& operator[](std::uint32_t id) const { return names_[id]; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::uint32_t size() const { return index_.size(); }

 private:
  std::vector<std::string> names_;
  HashIndex index_;
};

using Arguments = std::span<const std::uint32_t>;

/// A set of ground atoms: a symbol, such as a predicate, applied to objects.
class AtomTable {
 public:
  /// `arguments` must not point into this table.
  std::uint32_t insert(std::uint32_t symbol, Arguments arguments);
  [[nodiscard]] std::uint32_t find(std::uint32_t symbol, Arguments arguments) const;  ///< or `none`

  [[nodiscard]] std::uint32_t symbol(std::uint32_t id) const { return words_[starts_[id]]; }
  /// Valid until the next insertion.
  [[nodiscard]] Arguments arguments(std::uint32_t id) const {
    return {words_.data() + starts_[id] + 1, words_.data() + starts_[id + 1]};
  }
  [[nodiscard]] std::uint32_t size() const { return index_.size(); }

 private:
  [[nodiscard]] bool is(std::uint32_t id, std::uint32_t symbol, Arguments arguments) const;

  std::vector<std::uint32_t> words_;
  std::vector<std::size_t> starts_ = {0};
  HashIndex index_;
};

}  // namespace opbench::classical
