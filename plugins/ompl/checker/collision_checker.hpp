// Continuous collision checking: a motion that it accepts is free in every state.
//
// The broad phase tests a rake, states spaced evenly along the motion, against sphere trees with
// SIMD instructions (kernels.hpp). Each lane stands for the interval around its state. A motion
// bound says how much closer a pair of bodies can come in it. A pair that is farther apart than
// that is free in the whole interval. If the pair's spheres are its true shape, the intervals in
// doubt get a finer rake. Otherwise the narrow phase decides them (narrow_phase.hpp).
//
// The rake and the vectorised kinematics are from VAMP. VAMP tests states at a fixed resolution,
// generates code for each robot, and takes the spheres for the robot's true shape. Here the robot
// is a table, so any URDF works without a compiler, and the answers are those of the true geometry.
// The motion bounds are of the kind that Schwarzer et al. use for continuous checking.
//
// Thomason, Kingston and Kavraki, "Motions in Microseconds via Vectorized Sampling-Based Planning",
// ICRA 2024.
// Schwarzer, Saha and Latombe, "Adaptive Dynamic Collision Checking for Single and Multiple
// Articulated Robots in Complex Environments", IEEE Transactions on Robotics 21(3), 2005.
#pragma once

#include "checker/kernels.hpp"
#include "checker/narrow_phase.hpp"

namespace opbench::motion {

/// It holds scratch memory, so each thread needs its own.
class CollisionChecker {
 public:
  CollisionChecker(const CollisionGeometry& geometry, const KinematicTree& kinematics);

  /// Whether all states between two fractions of the segment are free. It skips the pairs that
  /// never move relative to each other, and assumes that no body begins inside another. contact()
  /// checks both.
  bool is_free(const Segment& segment, double from, double to);

  /// Whether eight states are free, spaced evenly up to the fraction `to`. It proves nothing
  /// between them.
  bool samples_are_free(const Segment& segment, double to);

  /// Two bodies that touch in the segment's first state, or of which one is inside the other.
  std::optional<NamePair> contact(const Segment& segment);

 private:
  /// Scratch memory for one depth of the recursion.
  struct Level {
    std::vector<CandidatePair> candidates;
    std::vector<std::uint32_t> pairs;
  };

  /// The lanes of a rake are at first, first + spacing, and so on.
  struct Spacing {
    double first;
    double spacing;

    [[nodiscard]] double at(double lane) const { return first + lane * spacing; }
  };

  void begin(const Segment& segment);
  bool states_are_free(Spacing states, int lanes, std::span<const std::uint32_t> pairs,
                       Level& level);
  bool prove(Spacing states, int lanes, std::span<const std::uint32_t> pairs, std::size_t depth);
  bool narrow_is_free(std::uint32_t pair, double from, double to);
  [[nodiscard]] std::span<const std::uint32_t> moving_pairs() const {
    return std::span(pairs_).first(geometry_.moving_pairs);
  }

  const CollisionGeometry& geometry_;
  const KinematicTree& kinematics_;
  NarrowPhase narrow_phase_;
  std::vector<std::uint32_t> pairs_;  ///< all of them

  std::vector<CollisionModel::Frame> frames_;
  std::vector<float> rates_;
  Rake rake_;
  std::array<double, 2> range_{};  ///< of the fractions that are being proved
  std::array<Level, 12> levels_;   ///< what is still in doubt below these is all but touching
  std::vector<float> memory_;
};

}  // namespace opbench::motion
