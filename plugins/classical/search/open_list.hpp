#pragma once

#include "task/ground_task.hpp"

#include <deque>
#include <map>
#include <utility>

namespace opbench::classical::planning {

/// A priority, and a second one for ties.
using Priority = std::pair<double, Cost>;

/// Entries by ascending priority; equal ones leave in the order of their arrival.
template <class Entry>
class OpenList {
 public:
  [[nodiscard]] bool empty() const { return buckets_.empty(); }

  void push(Priority priority, const Entry& entry) { buckets_[priority].push_back(entry); }

  [[nodiscard]] Priority top_priority() const { return buckets_.begin()->first; }
  Entry& top() { return buckets_.begin()->second.front(); }

  void pop() {
    buckets_.begin()->second.pop_front();
    if (buckets_.begin()->second.empty()) {
      buckets_.erase(buckets_.begin());
    }
  }

 private:
  std::map<Priority, std::deque<Entry>> buckets_;
};

}  // namespace opbench::classical::planning
