#include "family/generated.hpp"

#include <fmt/core.h>

namespace opbench::mapf {

Problem generated_problem(const std::string& cells, std::size_t width,
                          const std::vector<Agent>& agents) {
  const std::size_t height = cells.size() / width;
  std::string map = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", height, width);
  for (std::size_t row = 0; row < cells.size(); row += width) {
    map.append(cells, row, width) += '\n';
  }
  std::string scenario = "version 1\n";
  for (const Agent& agent : agents) {
    scenario += fmt::format("0\tgenerated.map\t{}\t{}\t{}\t{}\t{}\t{}\t0\n", width, height,
                            agent.start.x, agent.start.y, agent.goal.x, agent.goal.y);
  }
  return {.files = {{.role = "map", .path = "generated.map", .generated = std::move(map)},
                    {.role = "scen", .path = "generated.scen", .generated = std::move(scenario)}},
          .parameters = Value::Object{{"agents", agents.size()}}};
}

}  // namespace opbench::mapf
