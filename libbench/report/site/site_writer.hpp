#pragma once

#include "families/family_catalog.hpp"
#include "report/site/anonymiser/anonymiser.hpp"
#include "report/site/data_store.hpp"
#include "report/site/folder.hpp"

#include <opbench/report.hpp>

#include <string>
#include <vector>

namespace opbench::report {

/// What the parts of a web report are written from, and into.
struct SiteWriter {
  const Report& report;
  const Anonymiser& anonymiser;
  const SiteFolder& folder;
  DataStore& data;
  FamilyCatalog& families;
  bool pools_builds = false;
  std::vector<std::string> table_ids = {};  ///< for addresses and file names

  [[nodiscard]] const Results& results() const { return *report.results; }
  [[nodiscard]] const std::string& id_of(const Table& table) const {
    return table_ids[static_cast<std::size_t>(&table - report.tables.data())];
  }

  /// Anonymises a document and stores it. Returns its number.
  [[nodiscard]] std::size_t store(const Value& document) const {
    return data.add(anonymiser.value(document).json());
  }
};

}  // namespace opbench::report
