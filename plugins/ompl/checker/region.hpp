#pragma once

#include "checker/chain.hpp"

namespace opbench::motion {

/// The states in which a set of constraints holds.
class Region {
 public:
  Region(const Task& task, const Chain& chain, const JointSpace& space, Constraints constraints);

  [[nodiscard]] const Constraints& constraints() const { return constraints_; }

  [[nodiscard]] bool contains(Point point) const;

  /// Sets each joint that has a constraint: to its position, or without `centred` anywhere within
  /// its tolerances.
  void set_joints(std::span<double> point, bool centred, Random& random) const;

  /// Moves the point into the region by damped least squares, and returns whether it got there.
  bool project(std::span<double> point) const;

 private:
  /// How far each quantity is outside its bounds, once these are narrowed to the part `kept`.
  void measure(Point point, double kept, std::vector<double>& errors) const;

  [[nodiscard]] std::optional<std::size_t> column(LinkIndex joint) const;

  const Task& task_;
  const Chain& chain_;
  const JointSpace& space_;
  Constraints constraints_;
  mutable std::vector<Pose> frames_;
  mutable std::vector<double> errors_;
};

}  // namespace opbench::motion
