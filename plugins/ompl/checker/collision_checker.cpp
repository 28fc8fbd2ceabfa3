#include "checker/collision_checker.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace opbench::motion {

namespace {

constexpr int few_lanes = lane_count / 2;

}  // namespace

CollisionChecker::CollisionChecker(const CollisionGeometry& geometry,
                                   const KinematicTree& kinematics)
    : geometry_(geometry),
      kinematics_(kinematics),
      narrow_phase_(geometry, kinematics),
      pairs_(geometry.pairs.size()),
      frames_(geometry.model.frames),
      rates_(geometry.model.joints) {
  std::iota(pairs_.begin(), pairs_.end(), 0);
}

bool CollisionChecker::is_free(const Segment& segment, double from, double to) {
  begin(segment);
  const double length = segment.length * (to - from);
  if (length == 0) {
    return states_are_free({from, 0}, 1, moving_pairs(), levels_[0]);
  }
  range_ = {from, to};
  constexpr double short_motion = 1.3;  // in joint space; half a rake mostly proves such a motion
  const int lanes = length < short_motion ? few_lanes : lane_count;
  return prove({from, (to - from) / (lanes - 1)}, lanes, moving_pairs(), 0);
}

bool CollisionChecker::samples_are_free(const Segment& segment, double to) {
  begin(segment);
  return states_are_free({to / few_lanes, to / few_lanes}, few_lanes, moving_pairs(), levels_[0]);
}

std::optional<NamePair> CollisionChecker::contact(const Segment& segment) {
  begin(segment);
  const bool touches = !states_are_free({0, 0}, 1, pairs_, levels_[0]);
  const auto pair = std::ranges::find_if(pairs_, [&](const std::uint32_t& index) {
    return touches ? !states_are_free({0, 0}, 1, {&index, 1}, levels_[0])
                   : !geometry_.model.pairs[index].exact && narrow_phase_.is_enclosed(index);
  });
  if (pair == pairs_.end()) {
    return std::nullopt;
  }
  return NamePair(geometry_.pieces[geometry_.pairs[*pair].first].body->name,
                  geometry_.pieces[geometry_.pairs[*pair].second].body->name);
}

void CollisionChecker::begin(const Segment& segment) {
  using Kind = KinematicTree::Frame::Kind;
  narrow_phase_.begin(segment);
  double extent = geometry_.extent;
  rake_ = {.frames = frames_, .rates = rates_.data()};
  for (std::size_t joint = 0; joint < rates_.size(); ++joint) {
    rates_[joint] = static_cast<float>(std::abs(segment.change[joint]));
  }
  for (std::size_t i = 1; i < frames_.size(); ++i) {
    const KinematicTree::Frame& frame = kinematics_.frames()[i];
    CollisionModel::Frame& moved = frames_[i];
    if (frame.kind == Kind::spherical) {
      const Vector turn{segment.change[frame.joint], segment.change[frame.joint + 1],
                        segment.change[frame.joint + 2]};
      const double angle = norm(turn);
      const Rotation aligned = angle == 0 ? Rotation() : KinematicTree::z_onto(1 / angle * turn);
      moved.origin =
          matrix_of(frame.origin * Pose{{}, quaternion_at(segment.from, frame.joint) * aligned});
      frames_[i + 1].origin = matrix_of({{}, aligned.inverse()});
      moved.change = rates_[frame.joint] = static_cast<float>(angle);
    } else if (frame.kind != Kind::fixed) {
      moved.from = static_cast<float>(frame.multiplier * segment.from[frame.joint]);
      moved.change = static_cast<float>(frame.multiplier * segment.change[frame.joint]);
    }
    if (moved.prismatic) {
      extent += std::abs(moved.from) + std::abs(moved.change);
    } else {
      rake_.turn_rate += std::abs(moved.change);
    }
  }
  // Well above the rounding of single precision, so that no contact is missed.
  rake_.clearance = static_cast<float>(4e-6 * std::max(2.5, extent));
}

bool CollisionChecker::narrow_is_free(std::uint32_t pair, double from, double to) {
  const double speed =
      from == to ? 0 : speed_of(geometry_.model, geometry_.model.pairs[pair], rake_);
  // A motion may come nearer than a state may be, so that one can be proved from every valid state.
  const double clearance = from == to ? rake_.clearance : rake_.clearance / 4;
  return narrow_phase_.is_free(pair, from, to, {speed, 2 * rake_.turn_rate * speed, clearance});
}

bool CollisionChecker::states_are_free(Spacing states, int lanes,
                                       std::span<const std::uint32_t> pairs, Level& level) {
  rake_.lanes = lanes;
  for (int lane = 0; lane < lane_count; ++lane) {
    rake_.fractions[static_cast<std::size_t>(lane)] =
        static_cast<float>(states.at(std::min(lane, lanes - 1)));
  }
  level.candidates.clear();
  if (!check_rake(geometry_.model, rake_, pairs, memory_, level.candidates)) {
    return false;
  }
  for (const CandidatePair& candidate : level.candidates) {
    for (LaneSet left = candidate.touching; left != 0; left &= left - 1) {
      if (const double fraction = states.at(std::countr_zero(left));
          !narrow_is_free(candidate.pair, fraction, fraction)) {
        return false;
      }
    }
  }
  return true;
}

bool CollisionChecker::prove(Spacing states, int lanes, std::span<const std::uint32_t> pairs,
                             std::size_t depth) {
  if (depth == levels_.size()) {
    return false;
  }
  Level& level = levels_[depth];
  rake_.half_width = static_cast<float>(states.spacing / 2);
  if (!states_are_free(states, lanes, pairs, level)) {
    return false;
  }
  const auto interval_of = [&](int first, int count) {
    return std::pair(std::max(range_[0], states.at(first - 0.5)),
                     std::min(range_[1], states.at(first + count - 0.5)));
  };
  LaneSet in_doubt = 0;
  for (CandidatePair& candidate : level.candidates) {
    const CollisionModel::Pair& pair = geometry_.model.pairs[candidate.pair];
    // Spheres that are clear of each other by more than they can travel are free too.
    if (pair.exact &&
        speed_of(geometry_.model, pair, rake_) * rake_.half_width < rake_.clearance / 4) {
      candidate.near = 0;
    }
    while (!pair.exact && candidate.near != 0) {
      const int lane = std::countr_zero(candidate.near);
      const auto [from, to] = interval_of(lane, 1);
      if (!narrow_is_free(candidate.pair, from, to)) {
        return false;
      }
      candidate.near &= candidate.near - 1;
    }
    in_doubt |= candidate.near;
  }
  // Two neighbouring lanes share a finer rake.
  while (in_doubt != 0) {
    const int lane = std::countr_zero(in_doubt);
    const LaneSet both = in_doubt & LaneSet{3} << lane;
    in_doubt &= ~both;
    level.pairs.clear();
    for (const CandidatePair& candidate : level.candidates) {
      if ((candidate.near & both) != 0) {
        level.pairs.push_back(candidate.pair);
      }
    }
    const auto [from, to] = interval_of(lane, std::popcount(both));
    const double spacing = (to - from) / few_lanes;
    if (!prove({from + spacing / 2, spacing}, few_lanes, level.pairs, depth + 1)) {
      return false;
    }
  }
  return true;
}

}  // namespace opbench::motion
