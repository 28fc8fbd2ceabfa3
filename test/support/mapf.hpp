#pragma once

#include "support/files.hpp"

#include <opbench/mapf/instance.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace opbench::test {

/// A small MAPF problem that can be written as MovingAI files.
struct MapfCase {
  std::vector<std::string> rows;
  std::vector<mapf::Agent> agents;

  [[nodiscard]] std::string map() const {
    return fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}\n", rows.size(), rows[0].size(),
                       fmt::join(rows, "\n"));
  }

  [[nodiscard]] std::string scenario(const std::string& name = "case") const {
    std::string text = "version 1\n";
    for (const mapf::Agent& agent : agents) {
      text += fmt::format("0\t{}.map\t{}\t{}\t{}\t{}\t{}\t{}\t1.5\n", name, rows[0].size(),
                          rows.size(), agent.start.x, agent.start.y, agent.goal.x, agent.goal.y);
    }
    return text;
  }

  /// Writes NAME.map and NAME.scen.
  void write(const TempDir& dir, const std::string& name = "case") const {
    dir.write(name + ".map", map());
    dir.write(name + ".scen", scenario(name));
  }

  [[nodiscard]] bool is_free(mapf::Cell cell) const {
    return cell.y >= 0 && cell.x >= 0 && cell.y < std::ssize(rows) &&
           cell.x < std::ssize(rows[0]) &&
           rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] == '.';
  }

  /// Its goals may be out of reach.
  static MapfCase random(std::mt19937& random, int width, int height, std::size_t walls,
                         std::size_t agents) {
    MapfCase made{
        {static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '@')}, {}};
    std::vector<mapf::Cell> starts(static_cast<std::size_t>(width) *
                                   static_cast<std::size_t>(height));
    std::ranges::generate(starts,
                          [&, i = -1]() mutable { return mapf::Cell{++i % width, i / width}; });
    std::ranges::shuffle(starts, random);
    starts.resize(starts.size() - walls);
    std::vector<mapf::Cell> goals = starts;
    std::ranges::shuffle(goals, random);
    for (std::size_t i = 0; i < starts.size(); ++i) {
      made.rows[static_cast<std::size_t>(starts[i].y)][static_cast<std::size_t>(starts[i].x)] = '.';
      if (i < agents) {
        made.agents.push_back({starts[i], goals[i]});
      }
    }
    return made;
  }
};

}  // namespace opbench::test
