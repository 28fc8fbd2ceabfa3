// Host names and absolute paths name a report's author. docs/web-report.md gives the rules by which
// they are replaced.
#pragma once

#include "report/site/anonymiser/host_names.hpp"
#include "report/site/anonymiser/private_paths.hpp"

#include <opbench/report.hpp>

#include <string>
#include <string_view>

namespace opbench::report {

class Anonymiser {
 public:
  Anonymiser() = default;  ///< changes nothing

  /// Learns the machines and the folders of these results, whose sources have absolute paths.
  explicit Anonymiser(const Results& results) : active_(true), hosts_(results), paths_(results) {}

  [[nodiscard]] bool is_active() const { return active_; }

  /// Paths start at the source's suite. Without a source, they start at any suite that holds them.
  [[nodiscard]] std::string text(std::string_view given, const Source* source = nullptr) const;

  /// The same for each text of a value.
  [[nodiscard]] Value value(const Value& given, const Source* source = nullptr) const;

  /// The same for a row's field, by its name.
  [[nodiscard]] std::string field(std::string_view name, std::string_view given,
                                  const Source* source) const;

  [[nodiscard]] std::string machine(std::string_view hostname) const {
    return hosts_.alias(hostname);
  }

  /// Changes the names that addresses and plots are made of, in the results and in their filter.
  void rename(Results& results, Filter& filter) const;

 private:
  bool active_ = false;
  HostNames hosts_;
  PrivatePaths paths_;
};

}  // namespace opbench::report
