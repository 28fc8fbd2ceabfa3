#pragma once

#include <opbench/outcome.hpp>

#include <cstdio>
#include <string>

namespace opbench::driver {

/// Is the stream a terminal that can redraw a line?
bool is_terminal(std::FILE* stream);

/// The same, unless the user has set NO_COLOR.
bool wants_colour(std::FILE* stream);

std::size_t terminal_width(std::FILE* stream);

/// "3 solved, 1 timeout": the outcomes that occurred.
std::string describe(const OutcomeCounts& counts, bool colour);

}  // namespace opbench::driver
