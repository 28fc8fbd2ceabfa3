#include "reference.hpp"

#include <array>
#include <bit>
#include <queue>
#include <unordered_map>

namespace opbench::test {
namespace {

using mapf::Cell;

std::vector<Cell> moves_from(const MapfCase& problem, Cell cell) {
  std::vector<Cell> moves{
      cell, {cell.x + 1, cell.y}, {cell.x - 1, cell.y}, {cell.x, cell.y + 1}, {cell.x, cell.y - 1}};
  std::erase_if(moves, [&](Cell move) { return !problem.is_free(move); });
  return moves;
}

// An agent pays for each step until it retires on its goal, where it then stays.
class JointSearch {
 public:
  explicit JointSearch(const MapfCase& problem)
      : problem_(problem), width_(static_cast<int>(problem.rows[0].size())) {
    for (int index = 0; index < width_ * std::ssize(problem.rows); ++index) {
      auto& moves = moves_.emplace_back();
      for (const Cell move : moves_from(problem, {index % width_, index / width_})) {
        moves.push_back(number(move));
      }
    }
  }

  std::optional<int> run() {
    State start{};
    State goal{};
    for (std::size_t agent = 0; agent < problem_.agents.size(); ++agent) {
      start[agent] = number(problem_.agents[agent].start);
      goal[agent] = number(problem_.agents[agent].goal) | retired;
    }
    reach(start, 0);
    while (!open_.empty()) {
      const auto [cost, state] = open_.top();
      open_.pop();
      if (state == goal) {
        return cost;
      }
      if (cost == costs_[std::bit_cast<std::uint64_t>(state)]) {
        extend(state, state, 0, cost);
      }
    }
    return std::nullopt;
  }

 private:
  using State = std::array<std::uint16_t, 4>;
  static constexpr std::uint16_t retired = 1 << 15;

  [[nodiscard]] std::uint16_t number(Cell cell) const {
    return static_cast<std::uint16_t>(cell.y * width_ + cell.x);
  }

  void reach(const State& state, int cost) {
    const auto [known, is_new] = costs_.try_emplace(std::bit_cast<std::uint64_t>(state), cost);
    if (is_new || cost < known->second) {
      known->second = cost;
      open_.emplace(cost, state);
    }
  }

  void extend(const State& from, State to, std::size_t agent, int cost) {
    if (agent == problem_.agents.size()) {
      reach(to, cost);
      return;
    }
    const auto attempt = [&](std::uint16_t move, int price) {
      to[agent] = move;
      for (std::size_t other = 0; other < agent; ++other) {
        if (to[other] % retired == move % retired ||
            (to[other] == from[agent] && move == from[other])) {
          return;
        }
      }
      extend(from, to, agent + 1, cost + price);
    };
    if (from[agent] % retired == number(problem_.agents[agent].goal)) {
      attempt(from[agent] | retired, 0);
    }
    if (from[agent] < retired) {
      for (const std::uint16_t move : moves_[from[agent]]) {
        attempt(move, 1);
      }
    }
  }

  const MapfCase& problem_;
  int width_;
  std::vector<std::vector<std::uint16_t>> moves_;
  std::unordered_map<std::uint64_t, int> costs_;
  std::priority_queue<std::pair<int, State>, std::vector<std::pair<int, State>>, std::greater<>>
      open_;
};

}  // namespace

std::optional<int> least_sum_of_costs(const MapfCase& problem) {
  return JointSearch(problem).run();
}

std::vector<std::vector<int>> distances_to(const MapfCase& problem, Cell goal) {
  std::vector distances(problem.rows.size(), std::vector(problem.rows[0].size(), -1));
  distances[goal.y][goal.x] = 0;
  for (std::queue<Cell> queue({goal}); !queue.empty(); queue.pop()) {
    const Cell cell = queue.front();
    for (const Cell next : moves_from(problem, cell)) {
      if (distances[next.y][next.x] < 0) {
        distances[next.y][next.x] = distances[cell.y][cell.x] + 1;
        queue.push(next);
      }
    }
  }
  return distances;
}

}  // namespace opbench::test
