#include "stepwise/lacam.hpp"

#include "stepwise/pibt.hpp"

#include <algorithm>
#include <deque>
#include <string_view>
#include <unordered_map>

namespace opbench::mapf {
namespace {

struct Node {
  Positions positions;
  Order order;
  Node* parent = nullptr;

  // Each visit takes the next combination of moves for the first `fixed_agents` of the order. When
  // they are used up, one more agent is fixed. So a node needs no tree of constraints.
  std::uint32_t fixed_agents = 0;
  std::uint64_t combination = 0;
  std::uint64_t shuffle = 0;

  [[nodiscard]] bool exhausted() const { return fixed_agents > positions.size(); }
};

std::string_view bytes_of(const Positions& positions) {
  return {reinterpret_cast<const char*>(positions.data()), positions.size() * sizeof(Vertex)};
}

class Search {
 public:
  explicit Search(const Task& task) : task_(task), random_(task.seed), pibt_(task, random_) {}

  void run(Result& result) {
    Node* const root = add(task_.starts, pibt_.first_order(), nullptr);
    std::vector<Node*> stack{root};
    Positions next;
    while (!stack.empty() && stack.back()->positions != task_.goals) {
      task_.check_stop();
      Node& node = *stack.back();
      if (node.exhausted()) {
        stack.pop_back();
        continue;
      }
      ++result.expanded;
      if (!pibt_.step(node.positions, node.order, next_fixed_moves(node), next)) {
        continue;
      }
      const auto known = explored_.find(bytes_of(next));
      if (known == explored_.end()) {
        stack.push_back(add(next, pibt_.next_order(node.order, next), &node));
        ++result.generated;
      } else if (Node* again = random_.below(restart_odds) == 0 ? root : known->second;
                 again != &node) {
        stack.push_back(again);
      }
    }
    result.proved_unsolvable = stack.empty();
    if (!stack.empty()) {
      std::vector<Positions> steps;
      for (Node* node = stack.back(); node != nullptr; node = node->parent) {
        steps.push_back(std::move(node->positions));
      }
      std::ranges::reverse(steps);
      result.routes = routes_of(steps);
    }
  }

 private:
  // A search that keeps meeting known positions is stuck, and now and then starts afresh.
  static constexpr std::uint32_t restart_odds = 1000;

  Node* add(const Positions& positions, Order order, Node* parent) {
    Node& node = nodes_.emplace_back(Node{positions, std::move(order), parent});
    node.shuffle = random_.bits();
    explored_.emplace(bytes_of(node.positions), &node);
    return &node;
  }

  // Reads the combination as a number with one digit, a choice of move, for each fixed agent.
  std::span<const FixedMove> next_fixed_moves(Node& node) {
    fixed_.clear();
    Random shuffle(node.shuffle);
    std::uint64_t digits = node.combination;
    bool is_last = true;
    for (const AgentId agent : std::span(node.order).first(node.fixed_agents)) {
      const Vertex here = node.positions[agent];
      const std::span<const Vertex> neighbours = task_.grid.neighbours(here);
      const auto choices = static_cast<std::uint32_t>(neighbours.size() + 1);
      const std::size_t choice = (digits + shuffle.below(choices)) % choices;
      fixed_.push_back({agent, choice == neighbours.size() ? here : neighbours[choice]});
      is_last = is_last && digits % choices == choices - 1;
      digits /= choices;
    }
    node.combination = is_last ? 0 : node.combination + 1;
    node.fixed_agents += is_last ? 1 : 0;
    return fixed_;
  }

  const Task& task_;
  Random random_;
  Pibt pibt_;
  std::deque<Node> nodes_;
  std::unordered_map<std::string_view, Node*> explored_;
  std::vector<FixedMove> fixed_;
};

}  // namespace

void solve_by_lacam(const Task& task, Result& result) { Search(task).run(result); }

}  // namespace opbench::mapf
