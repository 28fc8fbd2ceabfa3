#include "model/wavefront.hpp"

#include <algorithm>
#include <utility>

namespace opbench::mapf {
namespace {

constexpr std::uint64_t left_column = 0x0101010101010101;
constexpr std::uint64_t right_column = left_column << 7;

std::uint64_t bit_of(Vertex vertex) { return std::uint64_t{1} << (vertex % 64); }

class Wavefront {
 public:
  explicit Wavefront(const Grid& grid)
      : grid_(grid),
        unvisited_(grid.tiles().size()),
        reached_(grid.tiles().size()),
        reached_tiles_(grid.tiles().size() + 1),
        fronts_(grid.tiles().size()) {}

  /// Returns the distance from `start`.
  Time fill(std::span<std::uint64_t> table, Vertex start, Vertex goal);

 private:
  struct Front {
    std::uint32_t tile;
    std::uint64_t cells;
  };

  std::size_t advance(std::size_t fronts);

  const Grid& grid_;
  std::vector<std::uint64_t> unvisited_;
  std::vector<std::uint64_t> reached_;
  std::vector<std::uint32_t> reached_tiles_;
  std::vector<Front> fronts_;
};

Time Wavefront::fill(std::span<std::uint64_t> table, Vertex start, Vertex goal) {
  std::ranges::fill(table, 0);
  std::ranges::transform(grid_.tiles(), unvisited_.begin(), &Grid::Tile::free);
  unvisited_[goal / 64] &= ~bit_of(goal);
  fronts_[0] = {goal / 64, bit_of(goal)};

  Time start_distance = forever;
  Time distance = 0;
  for (std::size_t fronts = 1; fronts != 0; fronts = advance(fronts), ++distance) {
    // Counting from the goal's colour makes the low bit each cell's own colour.
    if (((distance + Grid::colour(goal)) & 2) != 0) {
      for (const Front& front : std::span(fronts_).first(fronts)) {
        table[front.tile] |= front.cells;
      }
    }
    if (start_distance == forever && (unvisited_[start / 64] & bit_of(start)) == 0) {
      start_distance = distance;
    }
  }
  return start_distance;
}

// Replaces the fronts by those one step further, and returns their number.
std::size_t Wavefront::advance(std::size_t fronts) {
  std::size_t count = 0;
  // Without a branch: whether a front crosses into a tile is too hard to predict.
  const auto reach = [&, unvisited = unvisited_.data(), reached = reached_.data(),
                      listed = reached_tiles_.data()](std::uint32_t tile, std::uint64_t cells) {
    const std::uint64_t before = reached[tile];
    const std::uint64_t fresh = cells & unvisited[tile];
    reached[tile] = before | fresh;
    listed[count] = tile;
    count += static_cast<std::size_t>(before == 0) & static_cast<std::size_t>(fresh != 0);
  };
  for (const auto [index, cells] : std::span(fronts_).first(fronts)) {
    const Grid::Tile& tile = grid_.tiles()[index];
    reach(index,
          (cells & ~left_column) >> 1 | (cells & ~right_column) << 1 | cells >> 8 | cells << 8);
    reach(tile.left, (cells & left_column) << 7);
    reach(tile.right, (cells & right_column) >> 7);
    reach(tile.up, cells << 56);
    reach(tile.down, cells >> 56);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t tile = reached_tiles_[i];
    fronts_[i] = {tile, std::exchange(reached_[tile], 0)};
    unvisited_[tile] &= ~fronts_[i].cells;
  }
  return count;
}

}  // namespace

void fill_distances(Task& task) {
  Wavefront wavefront(task.grid);
  const std::size_t tiles = task.grid.tiles().size();
  for (AgentId agent = 0; agent < task.agents(); ++agent) {
    task.check_stop();
    task.start_distances[agent] =
        wavefront.fill(task.distances.words().subspan(agent * tiles, tiles), task.starts[agent],
                       task.goals[agent]);
  }
}

}  // namespace opbench::mapf
