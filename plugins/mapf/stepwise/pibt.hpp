// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, "Priority
// Inheritance with Backtracking for Iterative Multi-agent Path Finding", AIJ 2022), with the swap
// of Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding", IJCAI
// 2023, and the hindrance tie-break of Okumura and Nagai, "Lightweight and Effective Preference
// Construction in PIBT for Large-Scale Multi-Agent Pathfinding", SoCS 2025.
#pragma once

#include "model/random.hpp"
#include "model/task.hpp"

#include <array>
#include <span>
#include <vector>

namespace opbench::mapf {

/// Agents from the highest priority to the lowest.
using Order = std::vector<AgentId>;

/// A move that is fixed before the others are chosen.
struct FixedMove {
  AgentId agent = 0;
  Vertex to = Grid::nowhere;
};

class Pibt {
 public:
  Pibt(const Task& task, Random& random);

  /// At the start, the agents with the longest way go first.
  [[nodiscard]] const Order& first_order() const { return first_order_; }

  /// Priority grows with the time since an agent was last on its goal. All who are not on theirs
  /// gain the same, so their order stands and nothing needs sorting.
  [[nodiscard]] Order next_order(const Order& order, const Positions& reached) const;

  /// Moves every agent by one step without a conflict. False if the fixed moves rule that out.
  bool step(const Positions& from, const Order& order, std::span<const FixedMove> fixed,
            Positions& to);

 private:
  static constexpr AgentId nobody = ~AgentId{0};

  struct Occupants {
    AgentId now = nobody;
    AgentId next = nobody;
  };

  struct Choices {
    std::array<Vertex, 5> best_first;
    std::size_t count;
  };

  /// The ways on from a cell of a corridor, and one of them.
  struct Exits {
    std::uint32_t count = 0;
    Vertex last = Grid::nowhere;
  };

  [[nodiscard]] bool can_enter(AgentId agent, Vertex vertex) const;
  void reserve(AgentId agent, Vertex vertex);
  bool move(AgentId agent);
  Choices rank_moves(AgentId agent, bool backing_away);

  [[nodiscard]] AgentId swap_partner(AgentId agent, Vertex wanted) const;
  [[nodiscard]] bool must_swap(AgentId pusher, AgentId pushed, Vertex behind, Vertex ahead) const;
  [[nodiscard]] bool has_room_to_swap(Vertex behind, Vertex ahead) const;
  [[nodiscard]] Exits exits(Vertex behind, Vertex ahead) const;

  const Task& task_;
  Random& random_;
  Order first_order_;
  std::vector<Occupants> occupants_;
  std::span<const Vertex> from_;
  std::span<Vertex> to_;
};

/// Steps until all agents are on their goals at once, which may never happen.
void solve_by_pibt(const Task& task, std::uint64_t max_steps, Result& result);

}  // namespace opbench::mapf
