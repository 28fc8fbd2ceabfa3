#pragma once

#include "results/row_lines.hpp"

#include <opbench/request.hpp>

#include <cstdint>
#include <vector>

namespace opbench {

/// Which of a list's requests have their row.
class Ledger {
 public:
  explicit Ledger(const std::vector<Request>& requests)
      : requests_(requests), has_row_(requests.size()) {}

  /// The position of a row's request. Throws InputError if it is not of this list.
  std::size_t position_of(const RowLine& line);

  /// Throws InputError if the request has a row already.
  void enter(const RowLine& line);
  void enter(std::size_t position, Outcome outcome);

  [[nodiscard]] bool has_row(std::size_t position) const { return has_row_[position]; }
  [[nodiscard]] const OutcomeCounts& outcomes() const { return outcomes_; }

 private:
  const std::vector<Request>& requests_;
  std::vector<bool> has_row_;
  OutcomeCounts outcomes_;
  std::size_t expected_ = 0;
  std::vector<std::pair<std::size_t, std::size_t>> by_hash_;  ///< of the run id, with the position
};

}  // namespace opbench
