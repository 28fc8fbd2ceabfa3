// The vector code. It is compiled for several instruction sets, and one is chosen at run time.
#pragma once

#include "checker/collision_model.hpp"

#include <span>

namespace opbench::motion {

inline constexpr int lane_count = 16;

/// A bit for each lane.
using LaneSet = std::uint32_t;

/// Up to 16 states spaced along a motion. Each lane stands for the interval within `half_width` of
/// its own state, measured as a fraction of the motion.
struct Rake {
  std::span<const CollisionModel::Frame> frames;  ///< with the motion
  const float* rates = nullptr;                   ///< how far each joint moves
  float turn_rate = 0;                            ///< how far all frames together turn
  float clearance = 0;  ///< spheres that are nearer than this touch; it covers rounding
  std::array<float, lane_count> fractions = {};  ///< every lane must be finite
  int lanes = 0;
  float half_width = 0;
};

/// The most by which the distance of a pair can shrink over the whole motion.
inline float speed_of(const CollisionModel& model, const CollisionModel::Pair& pair,
                      const Rake& rake) {
  float speed = 0;
  for (std::size_t joint = 0; joint < model.joints; ++joint) {
    speed += model.motion_bounds[pair.motion_bounds + joint] * rake.rates[joint];
  }
  return speed;
}

/// A pair that the broad phase could not rule out.
struct CandidatePair {
  std::uint32_t pair = 0;
  LaneSet near = 0;      ///< it may touch in the interval that the lane stands for
  LaneSet touching = 0;  ///< its trees touch in the lane's own state
};

/// The broad phase. Appends those of `pairs` that may collide to `candidates`, and returns false at
/// the first certain collision. `memory` is reused between calls to avoid allocations.
bool check_rake(const CollisionModel& model, const Rake& rake, std::span<const std::uint32_t> pairs,
                std::vector<float>& memory, std::vector<CandidatePair>& candidates);

/// The index of the point that is farthest in a direction. There are at least 16, with an array for
/// each coordinate.
std::size_t farthest_point(const std::array<const float*, 3>& points, std::size_t count,
                           const std::array<float, 3>& direction);

/// The index of the point nearest to `query`. Points are stored in blocks of 16, coordinate by
/// coordinate, and unused places are infinite. A coordinate wraps round at its period.
std::size_t nearest_point(std::span<const float> blocks, std::span<const float> query,
                          std::span<const float> periods);

}  // namespace opbench::motion
