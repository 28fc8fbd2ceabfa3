#pragma once

#include "task/deadline.hpp"
#include "task/ground_task.hpp"

#include <array>
#include <vector>

namespace opbench::classical::planning {

/// Finds the conjunctions that hold in a state. They share their prefixes in a trie, whose top is
/// entered straight from the state's true facts.
class MatchTree {
 public:
  MatchTree(const Lists<Literal>& conjunctions, Deadline& deadline);

  /// Replaces the content of `matches` with their indices.
  void match(State state, std::vector<std::uint32_t>& matches) const;

 private:
  // Nodes lie in preorder, so passing a test means stepping on, and failing it means jumping.
  struct Node {
    Literal test;
    std::uint32_t after_subtree;
    std::uint32_t first_match;  // its matches end where those of the next node start
  };

  // The top-level nodes that test the positive facts of one word of the state.
  struct Entrance {
    std::size_t word;
    Word mask;
    std::array<std::uint32_t, 64> nodes;
  };

  void add_entrance(Fact fact, std::uint32_t node);
  void scan(State state, std::uint32_t node, std::uint32_t end,
            std::vector<std::uint32_t>& matches) const;

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;  // the conjunctions, sorted; the empty ones come first
  std::vector<Entrance> entrances_;
  std::uint32_t first_negative_root_ = 0;
};

}  // namespace opbench::classical::planning
