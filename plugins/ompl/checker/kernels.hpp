// The vector code. It is compiled for several instruction sets, and one is chosen at run time.
#pragma once

#include "checker/model.hpp"

#include <span>

namespace opbench::motion {

inline constexpr int lane_count = 16;

/// A bit for each lane.
using LaneSet = std::uint32_t;

/// Up to 16 states on a line. Each stands for those that are at most `spread` from it on the line.
struct Batch {
  const float* from = nullptr;
  const float* change = nullptr;
  std::array<float, lane_count> fractions = {};  ///< of `change`; every lane must be finite
  int lanes = 0;
  float spread = 0;
};

struct Finding {
  std::uint32_t pair = 0;
  LaneSet near = 0;      ///< it may touch in a state that the lane stands for
  LaneSet touching = 0;  ///< its trees touch in the lane's own state
};

/// Appends the pairs that are near. Returns false at the first exact one that touches, which is
/// then the last finding. `memory` is kept between calls to spare allocations.
bool survey(const Model& model, const Batch& batch, std::span<const std::uint32_t> pairs,
            std::vector<float>& memory, std::vector<Finding>& findings);

/// The index of the point nearest to `query`. Points are stored in blocks of 16, coordinate by
/// coordinate, and unused places are infinite. A coordinate wraps round at its period.
std::size_t nearest_point(std::span<const float> blocks, std::span<const float> query,
                          std::span<const float> periods);

}  // namespace opbench::motion
