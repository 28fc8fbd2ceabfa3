#pragma once

#include "report/read/key.hpp"
#include "report/read/row_text.hpp"

#include <opbench/results.hpp>

namespace opbench::report {

/// Turns rows into runs. What rows repeat is decoded once, and found again by a hash of its text.
class ResultsBuilder {
 public:
  /// Makes room for the sweeps' runs at once, since growing would touch twice the memory.
  explicit ResultsBuilder(const std::vector<Source>& sources);

  void add_source(Source source);
  Results finish() &&;

 private:
  Run& add_request(const RowText& row, std::string_view suite);
  void add_row(const RowText& row, Source& source);
  void add_pending(Source& source, std::vector<std::uint64_t> finished);

  /// The contest, the kind of instance and the generator's hash, which change together.
  struct Setting {
    std::uint32_t contest = 0;
    std::uint32_t kind = 0;
    std::string generator_hash;
  };
  const Setting& setting_of(const RowText& row, std::string_view suite);
  std::uint32_t instance_of(const RowText& row, const Setting& setting);
  std::uint32_t entrant_of(const RowText& row, std::uint32_t contest);
  std::uint32_t context_of(const RowText& row);
  std::uint32_t message_of(const RowText& row);

  Results results_;
  KeyMap<Setting> settings_;
  KeyMap<std::uint32_t> contests_;
  KeyMap<std::uint32_t> instances_;  ///< by name; by name and hash after the first of a name
  KeyMap<std::uint32_t> spelt_entrants_;
  KeyMap<std::uint32_t> entrants_;
  KeyMap<std::uint32_t> contexts_;
  KeyMap<std::uint32_t> messages_;
};

/// What makes a configuration the same in any sweep. The second leaves its stages aside.
Key identity_of(const Entrant& entrant);
Key planner_identity_of(const Configuration& configuration);

}  // namespace opbench::report
