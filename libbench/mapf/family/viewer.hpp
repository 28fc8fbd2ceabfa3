#pragma once

#include <opbench/family.hpp>

namespace opbench::mapf {

/// Plays a solution on its map in the web report. viewer.js is its other half.
const Viewer& map_viewer();

}  // namespace opbench::mapf
