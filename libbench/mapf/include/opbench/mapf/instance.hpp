// MAPF problems in MovingAI's formats. Cells count from 0 at the top left; x is the column.
#pragma once

#include <opbench/text.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace opbench::mapf {

inline constexpr std::int32_t max_map_side = 16384;

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Cell&) const = default;
};

/// "(x=3, y=5)". Formats disagree on the order, so messages name the axes.
std::string to_string(Cell cell);

struct Map {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<std::uint8_t> free = {};  ///< row by row; 1 where an agent may stand

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(cell.x);
  }
  [[nodiscard]] bool is_free(Cell cell) const { return contains(cell) && free[index(cell)] != 0; }
};

struct Agent {
  Cell start;
  Cell goal;
  std::size_t line = 0;  ///< of the scenario
};

struct Scenario {
  std::string name = {};  ///< of its file
  std::string map_name = {};
  std::int32_t width = 0;  ///< of the map, as the scenario states it
  std::int32_t height = 0;
  std::vector<Agent> agents = {};
};

struct Instance {
  Map map;
  std::vector<Agent> agents;
};

/// All of these throw InputError with file and line.
Map read_map(const Text& text);

/// Reads the first `agents` rows, or all. There may be fewer.
Scenario read_scenario(const Text& text, std::optional<std::size_t> agents = {});

/// The scenario's first agents on the map. Refuses too few rows, a start or goal that is not on a
/// free cell, and one that two agents share.
Instance make_instance(Map map, const Scenario& scenario, std::size_t agents);

Instance read_instance(const std::filesystem::path& map, const std::filesystem::path& scenario,
                       std::size_t agents);

}  // namespace opbench::mapf
