#include "checker/checker.hpp"

namespace opbench::motion {

Checker::Checker(const Task& task)
    : task_(task),
      space_(task),
      chain_(task),
      collisions_(task, chain_),
      corridor_(region({})),
      point_(space_.size()) {}

Region Checker::region(Constraints constraints) const {
  const auto append = [](auto& list, const auto& more) {
    list.insert(list.begin(), more.begin(), more.end());
  };
  append(constraints.joints, task_.query.path.joints);
  append(constraints.positions, task_.query.path.positions);
  append(constraints.orientations, task_.query.path.orientations);
  return {task_, chain_, space_, std::move(constraints)};
}

bool Checker::is_valid(Point from, Point to) {
  const Segment segment = space_.segment(from, to);
  return is_valid(segment, 0, segment.steps);
}

bool Checker::is_valid(const Segment& segment, int first, int last) {
  const auto within_corridor = [&](int stride) {
    for (int step = last; step >= first && !corridor_.constraints().empty(); step -= stride) {
      segment.at(step, point_);
      if (!corridor_.contains(point_)) {
        return false;
      }
    }
    return true;
  };
  constexpr int coarse = 16;  // finds most motions that leave it
  return within_corridor(coarse) && collisions_.is_free(segment, first, last) && within_corridor(1);
}

}  // namespace opbench::motion
