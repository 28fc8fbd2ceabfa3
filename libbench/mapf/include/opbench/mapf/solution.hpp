// MAPF solutions. docs/mapf.md describes the three formats.
#pragma once

#include <opbench/mapf/instance.hpp>

#include <string>
#include <vector>

namespace opbench::mapf {

/// An agent's cell at each time from 0. It stays on the last one for ever.
using Path = std::vector<Cell>;

/// Reads any of the formats. Throws InputError with the line. No path is empty.
std::vector<Path> read_solution(const Text& text);

/// opbench's format. Throws std::invalid_argument for an empty path or a step that is no unit move.
std::string write_solution(const std::vector<Path>& paths);

/// Adds one more agent to a text from write_solution, so that all paths need not exist at once.
void append_path(std::string& solution, const Path& path);

}  // namespace opbench::mapf
