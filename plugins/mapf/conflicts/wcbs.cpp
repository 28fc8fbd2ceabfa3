#include "conflicts/wcbs.hpp"

#include "conflicts/cbs.hpp"
#include "conflicts/merged.hpp"
#include "conflicts/splitter.hpp"

#include <map>
#include <tuple>

namespace opbench::mapf {
namespace {

using Node = ConstraintTree::Node;

// Learns from each expansion what it costs to be rid of a conflict.
class CostModel {
 public:
  void learn(Cost cost, std::size_t conflicts, const Node& best_child) {
    added_cost_ += static_cast<double>(best_child.cost - cost);
    resolved_ += static_cast<double>(conflicts) - static_cast<double>(best_child.conflicts.size());
  }

  // The cost of the best solution below the node.
  [[nodiscard]] Cost predict(const Node& node) const {
    const double each = std::max(added_cost_, 0.0) / std::max(resolved_, 1.0);
    return std::max(node.bound, node.cost + static_cast<Cost>(
                                                each * static_cast<double>(node.conflicts.size())));
  }

 private:
  double added_cost_ = 0;
  double resolved_ = 0;
};

// The open nodes, by their bounds and by their predicted costs.
class Frontier {
 public:
  struct Entry {
    Node* node;
    Cost prediction;
  };

  [[nodiscard]] bool empty() const { return by_bound_.empty(); }
  [[nodiscard]] Entry lowest_bound() const { return by_bound_.begin()->second; }
  [[nodiscard]] Entry best_predicted() const {
    return by_prediction_.begin()->second.begin()->second;
  }

  [[nodiscard]] Entry fewest_conflicts(Cost max_prediction) const {
    auto best = by_prediction_.begin()->second.begin();
    for (const auto& [prediction, entries] : by_prediction_) {
      if (prediction > max_prediction) {
        break;
      }
      best = entries.begin()->first < best->first ? entries.begin() : best;
    }
    return best->second;
  }

  void insert(Entry entry) {
    by_bound_.emplace(std::pair(entry.node->bound, key(entry)), entry);
    by_prediction_[entry.prediction].emplace(key(entry), entry);
  }

  void erase(Entry entry) {
    by_bound_.erase({entry.node->bound, key(entry)});
    const auto bucket = by_prediction_.find(entry.prediction);
    bucket->second.erase(key(entry));
    if (bucket->second.empty()) {
      by_prediction_.erase(bucket);
    }
  }

 private:
  using Key = std::tuple<std::size_t, Cost, std::size_t>;

  static Key key(Entry entry) {
    return {entry.node->conflicts.size(), entry.prediction, ~entry.node->serial};
  }

  std::map<std::pair<Cost, Key>, Entry> by_bound_;
  std::map<Cost, std::map<Key, Entry>> by_prediction_;
};

class Search {
 public:
  Search(const Task& task, double weight)
      : workspace_(task),
        traffic_(task.grid),
        tree_(workspace_, traffic_, all_agents(workspace_), weight),
        heuristic_(workspace_) {}

  void run(Result& result) {
    const std::uint64_t max_expansions = expansions_before_merging(workspace_.task);
    open(tree_.root());
    while (!frontier_.empty()) {
      if (result.expanded == max_expansions) {
        solve_merged(workspace_.task, result);
        return;
      }
      workspace_.task.check_stop();
      result.lower_bound = std::max(result.lower_bound, frontier_.lowest_bound().node->bound);
      const auto [entry, aim] = select(tree_.allowance(result.lower_bound));
      frontier_.erase(entry);
      Node& node = *entry.node;
      tree_.enter(node);
      if (node.conflicts.empty()) {
        result.routes = tree_.routes();
        return;
      }
      if (aim == Aim::find_solution || node.estimated) {
        ++result.expanded;
        result.generated += expand(node, aim);
      } else if (heuristic_.estimate(tree_, node)) {
        open(node);
      }
    }
    result.proved_unsolvable = true;
  }

 private:
  void open(Node& node) { frontier_.insert({&node, model_.predict(node)}); }

  // The node that seems nearest to a solution, or else to the best one, if it is cheap enough. If
  // neither is, the lower bound has to rise.
  std::pair<Frontier::Entry, Aim> select(Cost allowance) {
    const Frontier::Entry best = frontier_.best_predicted();
    if (++turn_ % bound_period != 0) {
      for (const auto entry :
           {frontier_.fewest_conflicts(tree_.allowance(best.prediction)), best}) {
        if (entry.node->cost <= allowance) {
          return {entry, Aim::find_solution};
        }
      }
    }
    return {frontier_.lowest_bound(), Aim::raise_bound};
  }

  std::size_t expand(Node& node, Aim aim) {
    const Cost cost = node.cost;
    const std::size_t conflicts = node.conflicts.size();
    const std::vector<Node*> next =
        tree_.expand(node, choose_split(workspace_, tree_, node.conflicts, aim));
    if (!next.empty()) {
      model_.learn(cost, conflicts, *std::ranges::min(next, {}, [&](const Node* child) {
                     return std::pair(model_.predict(*child), child->conflicts.size());
                   }));
    }
    for (Node* child : next) {
      open(*child);
    }
    return next.size();
  }

  // Every so often the bound gets a turn regardless, lest the search sink into a hopeless branch.
  static constexpr std::uint64_t bound_period = 64;

  Workspace workspace_;
  Traffic traffic_;
  ConstraintTree tree_;
  PairHeuristic heuristic_;
  CostModel model_;
  Frontier frontier_;
  std::uint64_t turn_ = 0;
};

}  // namespace

void solve_by_wcbs(const Task& task, double weight, Result& result) {
  Search(task, weight).run(result);
}

}  // namespace opbench::mapf
