#pragma once

#include <opbench/mapf/instance.hpp>
#include <opbench/request.hpp>

#include <string>
#include <vector>

namespace opbench::mapf {

/// A problem with a .map and a .scen of its own. `cells` are the map's rows, one after another.
Problem generated_problem(const std::string& cells, std::size_t width,
                          const std::vector<Agent>& agents);

}  // namespace opbench::mapf
