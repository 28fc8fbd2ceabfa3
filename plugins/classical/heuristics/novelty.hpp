#pragma once

#include "task/ground_task.hpp"

#include <map>
#include <utility>
#include <vector>

namespace opbench::classical::planning {

/// How new a state is among those of its group (Lipovetzky and Geffner, 2017).
class Novelty {
 public:
  using Group = std::pair<Cost, Cost>;

  /// Groups that no longer fit in `max_bytes` do without the table of pairs.
  Novelty(std::size_t facts, std::size_t max_bytes) : facts_(facts), bytes_left_(max_bytes) {}

  /// 1 if the state is its group's first with some fact, 2 if with some pair of facts, or else 3.
  int record(State state, Group group);

 private:
  struct Seen {
    std::vector<Word> facts;
    std::vector<Word> pairs;  // for each fact, the facts seen with it
  };

  std::size_t facts_;
  std::size_t bytes_left_;
  std::map<Group, Seen> groups_;
};

}  // namespace opbench::classical::planning
