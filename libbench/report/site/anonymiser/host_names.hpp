#pragma once

#include <opbench/results.hpp>

#include <bitset>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace opbench::report {

/// Replaces the names of this machine, and of those that made some results, by "machine-N".
class HostNames {
 public:
  HostNames() = default;  ///< knows none
  explicit HostNames(const Results& results);

  /// An unknown name stays as it is.
  [[nodiscard]] std::string alias(std::string_view hostname) const;

  /// The text with an alias for each host, without its domain and without a login before it.
  [[nodiscard]] std::string hide(std::string_view text) const;

 private:
  std::map<std::string, std::size_t, std::less<>> machines_;  ///< by host name, in lower case
  std::map<std::string, std::size_t, std::less<>> words_;     ///< those that texts are searched for
  std::set<std::size_t, std::greater<>> word_lengths_;
  std::bitset<256> initials_;
};

}  // namespace opbench::report
