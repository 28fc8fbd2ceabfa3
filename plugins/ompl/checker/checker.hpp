#pragma once

#include "checker/collision_checker.hpp"
#include "checker/region.hpp"

namespace opbench::motion {

/// What a planner may ask about a task: which states and motions are free of collisions and within
/// the path constraints. The task must outlive it.
class Checker {
 public:
  explicit Checker(const Task& task);

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const JointSpace& space() const { return space_; }
  [[nodiscard]] const Region& corridor() const { return corridor_; }  ///< the path constraints

  /// The states that meet these constraints along with the path's.
  [[nodiscard]] Region region(Constraints constraints) const;

  bool is_valid(Point point) { return is_valid(space_.segment(point, point), 0, 0); }
  bool is_valid(Point from, Point to);

  /// Whether the states from step `first` to step `last` are valid.
  bool is_valid(const Segment& segment, int first, int last);

  /// Two bodies that touch, even if the group cannot part them.
  std::optional<NamePair> contact(Point point) {
    return collisions_.contact(space_.segment(point, point));
  }

 private:
  const Task& task_;
  JointSpace space_;
  Chain chain_;
  CollisionChecker collisions_;
  Region corridor_;
  Waypoint point_;
};

}  // namespace opbench::motion
