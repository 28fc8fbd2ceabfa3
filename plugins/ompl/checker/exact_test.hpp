#pragma once

#include "checker/layout.hpp"

namespace opbench::motion {

/// FCL's word on two pieces whose covers of spheres touch.
class ExactTest {
 public:
  explicit ExactTest(const Layout& layout);
  ~ExactTest();

  /// `frames` holds the pose of each of the chain's frames.
  [[nodiscard]] bool touch(std::size_t pair, const std::vector<Pose>& frames) const;

 private:
  struct Geometry;

  const Layout& layout_;
  std::vector<Geometry> geometry_;  ///< of each piece
};

}  // namespace opbench::motion
