#pragma once

#include "match_tree.hpp"
#include "task/ground_task.hpp"

#include <span>
#include <vector>

namespace opbench::classical::planning {

/// Sets the derived facts of a state, stratum by stratum.
class Axioms {
 public:
  Axioms(const GroundTask& task, Deadline& deadline);

  /// The derived facts of `state` must be false.
  void derive(std::span<Word> state);

 private:
  struct Stratum {
    std::span<const std::uint32_t> axioms;
    MatchTree settled_conditions;  // those on basic facts and lower strata
  };

  const GroundTask& task_;
  Lists<std::uint32_t> by_stratum_;
  std::vector<Stratum> strata_;
  Lists<Fact> recursive_conditions_;    // by axiom: those on its own stratum
  Lists<std::uint32_t> waiting_;        // axioms, by such a fact
  std::vector<std::uint32_t> missing_;  // by axiom; 0 unless its settled conditions hold
  std::vector<std::uint32_t> enabled_;
  std::vector<Fact> fresh_;
};

}  // namespace opbench::classical::planning
