#include "conflicts/cover.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>

namespace opbench::mapf {
namespace {

using Edges = std::span<const Dependency>;

// Branch and bound over the ways to share out what one edge still lacks.
class Cover {
 public:
  explicit Cover(std::size_t agents) : paid_(agents), marks_(agents) {}

  Cost of_component(Edges edges) {
    edges_ = edges;
    best_ = std::numeric_limits<Cost>::max();
    work_left_ = max_work;
    branch(0);
    return work_left_ > 0 ? best_ : matching();
  }

 private:
  static constexpr std::ptrdiff_t max_work = 100'000;  // edges looked at

  [[nodiscard]] Cost lack(const Dependency& edge) const {
    return edge.weight - paid_[edge.first] - paid_[edge.second];
  }

  void clear_marks() {
    for (const Dependency& edge : edges_) {
      marks_[edge.first] = marks_[edge.second] = 0;
    }
  }

  // Edges without a common agent are paid for apart, which bounds the rest of the cover.
  Cost matching() {
    Cost sum = 0;
    clear_marks();
    for (const Dependency& edge : edges_) {
      if (lack(edge) > 0 && marks_[edge.first] == 0 && marks_[edge.second] == 0) {
        marks_[edge.first] = marks_[edge.second] = 1;
        sum += lack(edge);
      }
    }
    return sum;
  }

  // The open edge whose `first` is on the fewest open edges. It leaves those numbers in marks_.
  Dependency simplest_open_edge() {
    clear_marks();
    for (const Dependency& edge : edges_) {
      marks_[edge.first] += lack(edge) > 0 ? 1 : 0;
      marks_[edge.second] += lack(edge) > 0 ? 1 : 0;
    }
    Dependency simplest{};
    for (Dependency edge : edges_) {
      if (marks_[edge.first] > marks_[edge.second]) {
        std::swap(edge.first, edge.second);
      }
      if (lack(edge) > 0 && (simplest.weight == 0 || marks_[edge.first] < marks_[simplest.first])) {
        simplest = edge;
      }
    }
    return simplest;
  }

  void branch(Cost total) {
    work_left_ -= std::ssize(edges_);
    const Cost rest = matching();
    if (rest == 0 || total + rest >= best_) {
      best_ = std::min(best_, total + rest);
      return;
    }
    const Dependency edge = simplest_open_edge();
    const Cost due = lack(edge);
    const Cost most = marks_[edge.first] == 1 ? 0 : due;  // a leaf's payment helps no other edge
    for (Cost share = 0; share <= most && work_left_ > 0; ++share) {
      paid_[edge.first] += share;
      paid_[edge.second] += due - share;
      branch(total + due);
      paid_[edge.first] -= share;
      paid_[edge.second] -= due - share;
    }
  }

  std::vector<Cost> paid_;
  std::vector<int> marks_;
  Edges edges_;
  Cost best_ = 0;
  std::ptrdiff_t work_left_ = 0;
};

}  // namespace

Cost least_cover(std::vector<Dependency> edges, std::size_t agents) {
  std::vector<AgentId> leaders(agents);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](AgentId agent) {
    while (leaders[agent] != agent) {
      agent = leaders[agent] = leaders[leaders[agent]];
    }
    return agent;
  };
  for (const Dependency& edge : edges) {
    leaders[leader(edge.first)] = leader(edge.second);
  }
  std::ranges::sort(edges, {}, [&](const Dependency& edge) {
    return std::tuple(leader(edge.first), -edge.weight, edge.first, edge.second);
  });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  Cover cover(agents);
  Cost total = 0;
  for (auto first = edges.begin(); first != edges.end();) {
    const auto last = std::find_if(first, edges.end(), [&](const Dependency& edge) {
      return leader(edge.first) != leader(first->first);
    });
    total += cover.of_component({first, last});
    first = last;
  }
  return total;
}

}  // namespace opbench::mapf
