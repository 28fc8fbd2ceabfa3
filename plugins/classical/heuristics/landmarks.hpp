#pragma once

#include "heuristic.hpp"
#include "task/relaxed_task.hpp"

#include <span>
#include <vector>

namespace opbench::classical::planning {

/// Counts the literals that every plan must still make true (Richter and Westphal, 2010). The count
/// depends on the path to a state, so the search keeps a bit for each landmark with each state.
class Landmarks {
 public:
  Landmarks(const HeuristicInputs& inputs, const RelaxedTask& relaxed, State initial);

  [[nodiscard]] std::size_t size() const { return literals_.size(); }

  /// Adds the landmarks that hold in `state` to those `reached` before it, and returns the count.
  Cost advance(State state, std::span<Word> reached);

 private:
  std::vector<Literal> literals_;
  std::vector<Word> goals_;
  Lists<std::uint32_t> needs_;  // the landmarks that must hold just before each first becomes true
  std::vector<Word> true_, required_;
};

}  // namespace opbench::classical::planning
