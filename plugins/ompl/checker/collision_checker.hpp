// Decides the very states that the validator will check, and looks at few of them. Sixteen states
// spread over a motion are tested at once, against trees of spheres. A pair that is farther apart
// than it can close in before the next state is clear there. What remains is surveyed again, more
// closely, and FCL is asked only where the covers of two shapes touch.
#pragma once

#include "checker/exact_test.hpp"
#include "checker/kernels.hpp"

#include <deque>

namespace opbench::motion {

class CollisionChecker {
 public:
  CollisionChecker(const Task& task, const Chain& chain);

  /// Whether the states from step `first` to step `last` are free. It leaves out pairs that never
  /// move against each other, which contact() settles once and for all.
  bool is_free(const Segment& segment, int first, int last);

  /// Two bodies that touch in the segment's first state.
  std::optional<NamePair> contact(const Segment& segment);

 private:
  /// Memory for one depth of the search.
  struct Level {
    std::vector<Finding> findings;
    std::vector<std::uint32_t> pairs;
  };

  void begin(const Segment& segment);
  bool is_free(int first, int count, std::span<const std::uint32_t> pairs, std::size_t depth);
  bool touches(const Finding& finding, std::span<const int> steps);

  const Chain& chain_;
  Layout layout_;
  ExactTest exact_;
  std::vector<std::uint32_t> pairs_;  ///< all of them

  const Segment* segment_ = nullptr;
  std::vector<float> from_;
  std::vector<float> change_;
  std::deque<Level> levels_;
  std::vector<float> memory_;
  Waypoint point_;
  std::vector<Pose> frames_;
};

}  // namespace opbench::motion
