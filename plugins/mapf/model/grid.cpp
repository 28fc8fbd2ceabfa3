#include "model/grid.hpp"

namespace opbench::mapf {
namespace {

template <class Visitor>
void for_each_free_cell(const Map& map, const Visitor& visit) {
  for (Cell cell; cell.y < map.height; ++cell.y) {
    for (cell.x = 0; cell.x < map.width; ++cell.x) {
      if (map.free[map.index(cell)] != 0) {
        visit(cell);
      }
    }
  }
}

std::size_t padded_tiles(std::int32_t cells) { return static_cast<std::size_t>(cells + 7) / 8 + 2; }

}  // namespace

Grid::Grid(const Map& map)
    : stride_(padded_tiles(map.width)), tile_of_(stride_ * padded_tiles(map.height)), tiles_(1) {
  for_each_free_cell(map, [&](Cell cell) {
    std::uint32_t& tile = tile_of_[slot(cell.x / 8, cell.y / 8)];
    if (tile == 0) {
      tile = static_cast<std::uint32_t>(tiles_.size());
      tiles_.push_back({.corner = {cell.x / 8 * 8, cell.y / 8 * 8}});
    }
    tiles_[tile].free |= std::uint64_t{1} << (vertex(cell) % 64);
  });
  for (Tile& tile : std::span(tiles_).subspan(1)) {
    const std::int32_t x = tile.corner.x / 8;
    const std::int32_t y = tile.corner.y / 8;
    tile.left = tile_at(x - 1, y);
    tile.right = tile_at(x + 1, y);
    tile.up = tile_at(x, y - 1);
    tile.down = tile_at(x, y + 1);
  }
  links_.resize(vertex_count());
  for_each_free_cell(map, [&](Cell cell) {
    Links& links = links_[vertex(cell)];
    for (const Cell next : {Cell{cell.x - 1, cell.y}, Cell{cell.x + 1, cell.y},
                            Cell{cell.x, cell.y - 1}, Cell{cell.x, cell.y + 1}}) {
      if (map.is_free(next)) {
        links.to[links.count++] = vertex(next);
      }
    }
  });
}

}  // namespace opbench::mapf
