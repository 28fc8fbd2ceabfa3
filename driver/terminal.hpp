#pragma once

#include <opbench/row.hpp>
#include <opbench/runner.hpp>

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

/// A request or a row on one line.
std::string describe(const Request& request);
std::string describe(const Row& row);

/// The counts and, on the last line, the folder; or the same as JSON, with the `extra` members.
void print_summary(const SweepStatus& status, bool json, const Value& extra = {});

}  // namespace opbench::driver
