// Forward kinematics and sphere-tree tests with one state in each SIMD lane. collision_checker.hpp
// has the overview.
#include "checker/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

// Vectors of unknown length cannot be members of a struct, and each further target slows the build.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "checker/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>  // NOLINT(bugprone-suspicious-include)
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace opbench::motion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, lane_count> tag;
constexpr int width = static_cast<int>(hn::MaxLanes(tag));
using Floats = hn::Vec<decltype(tag)>;
using Mask = hn::Mask<decltype(tag)>;

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE Floats all(Floats value) { return value; }
HWY_INLINE bool none(Mask mask) { return hn::AllFalse(tag, mask); }

HWY_INLINE LaneSet bits(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0] | LaneSet{bytes[1]} << 8;
}

struct Points {
  Floats x, y, z;
};

/// A Matrix for each lane.
struct Poses {
  Floats m[12];

  // GCC would compile an implicit one without the target's instructions, which fails on Arm.
  HWY_INLINE Poses() {}  // NOLINT(modernize-use-equals-default)

  HWY_INLINE const Floats& operator[](std::size_t i) const { return m[i]; }
};

HWY_INLINE Points centre(const SphereNode& node) { return {all(node.x), all(node.y), all(node.z)}; }

template <class Transform>
HWY_INLINE Floats row_times(const Transform& m, std::size_t row, const Points& p, Floats plus) {
  return MulAdd(all(m[row]), p.x, MulAdd(all(m[row + 1]), p.y, MulAdd(all(m[row + 2]), p.z, plus)));
}

template <class Transform>
HWY_INLINE Points apply(const Transform& m, const Points& p) {
  return {row_times(m, 0, p, all(m[3])), row_times(m, 4, p, all(m[7])),
          row_times(m, 8, p, all(m[11]))};
}

template <class First, class Second>
HWY_INLINE Poses product(const First& a, const Second& b) {
  Poses result;
#pragma GCC unroll 12
  for (std::size_t i = 0; i < 12; ++i) {
    const std::size_t column = i % 4;
    const Points own{all(b[column]), all(b[column + 4]), all(b[column + 8])};
    result.m[i] = row_times(a, i - column, own, column == 3 ? all(a[i]) : all(0));
  }
  return result;
}

HWY_INLINE Poses inverse(const Poses& a) {
  Poses result;
#pragma GCC unroll 3
  for (std::size_t row = 0; row < 12; row += 4) {
    result.m[row] = a[row / 4];
    result.m[row + 1] = a[row / 4 + 4];
    result.m[row + 2] = a[row / 4 + 8];
    result.m[row + 3] = Neg(row_times(result, row, {a[3], a[7], a[11]}, all(0)));
  }
  return result;
}

HWY_INLINE Floats square_length(Floats x, Floats y, Floats z) {
  return MulAdd(x, x, MulAdd(y, y, Mul(z, z)));
}

HWY_INLINE Floats square_distance(const Points& a, const Points& b) {
  return square_length(Sub(a.x, b.x), Sub(a.y, b.y), Sub(a.z, b.z));
}

// From points in the primitive's frame.
HWY_INLINE Floats square_distance(const CollisionModel::Primitive& primitive, const Points& p) {
  const auto outside = [&](Floats away, std::size_t axis) HWY_ATTR {
    return ZeroIfNegative(Sub(away, all(primitive.half_size[axis])));
  };
  const Floats z = outside(Abs(p.z), 2);
  if (primitive.round) {
    const Floats radial = outside(Sqrt(MulAdd(p.x, p.x, Mul(p.y, p.y))), 0);
    return MulAdd(radial, radial, Mul(z, z));
  }
  return square_length(outside(Abs(p.x), 0), outside(Abs(p.y), 1), z);
}

HWY_INLINE Mask within(Floats square, float distance) {
  return Lt(square, all(distance * distance));
}

void forward_kinematics(const Rake& rake, Floats fractions, Poses* poses) {
  for (std::size_t i = 0; i < 12; ++i) {
    poses[0].m[i] = all(rake.frames[0].origin[i]);
  }
  for (std::size_t i = 1; i < rake.frames.size(); ++i) {
    const CollisionModel::Frame& frame = rake.frames[i];
    const Floats position = MulAdd(fractions, all(frame.change), all(frame.from));
    const Floats sine = hn::Sin(tag, position);
    const Floats cosine = hn::Cos(tag, position);
    Poses pose = product(poses[frame.parent], frame.origin);
#pragma GCC unroll 3
    for (std::size_t row = 0; row < 12; row += 4) {
      const Floats x = pose[row];
      const Floats y = pose[row + 1];
      if (frame.prismatic) {
        pose.m[row + 3] = MulAdd(pose[row + 2], position, pose[row + 3]);
      } else {
        pose.m[row] = MulAdd(x, cosine, Mul(y, sine));
        pose.m[row + 1] = NegMulAdd(x, sine, Mul(y, cosine));
      }
    }
    poses[i] = pose;
  }
}

/// Traverses the sphere trees of one pair. A lane is near if two leaves are within `margin`. Once
/// it is near, the traversal goes on for that lane only to find a contact.
struct Traversal {
  const SphereNode* nodes;
  float clearance;
  float margin;
  Mask open;  ///< the lanes that do not touch yet
  Mask near = hn::FirstN(tag, 0);

  /// Records the result for two spheres, given their squared distance and the sum of their radii.
  /// Returns whether to descend into their children.
  HWY_INLINE bool visit(Floats square, float radii, bool leaves) {
    const Mask touching = within(square, radii + clearance);
    const Mask close = And(open, Or(touching, AndNot(near, within(square, radii + margin))));
    if (leaves) {
      near = Or(near, close);
      open = AndNot(touching, open);
      return false;
    }
    return !none(close);
  }

  void descend(const SphereNode& parent, const Poses& to_solid,
               const CollisionModel::Primitive& primitive) {
    for (const SphereNode& node : std::span(nodes + parent.first_child, parent.children)) {
      if (visit(square_distance(primitive, apply(to_solid, centre(node))), node.radius,
                node.children == 0)) {
        descend(node, to_solid, primitive);
      }
    }
  }

  /// `b_at` is b's centre in the frame of `a`, to which `b_to_a` leads.
  void descend(const SphereNode& a, const SphereNode& b, const Points& b_at, const Poses& b_to_a) {
    if (b.children == 0 || (a.children != 0 && a.radius > b.radius)) {
      for (const SphereNode& node : std::span(nodes + a.first_child, a.children)) {
        if (visit(square_distance(centre(node), b_at), node.radius + b.radius,
                  node.children + b.children == 0)) {
          descend(node, b, b_at, b_to_a);
        }
      }
      return;
    }
    for (const SphereNode& node : std::span(nodes + b.first_child, b.children)) {
      const Points at = apply(b_to_a, centre(node));
      if (visit(square_distance(centre(a), at), a.radius + node.radius,
                a.children + node.children == 0)) {
        descend(a, node, at, b_to_a);
      }
    }
  }
};

/// Where the spheres are the true shape, the margin can be far smaller than the distance that they
/// travel. At the moment when a centre is nearest to the other piece, their squared distance has a
/// minimum, and a time t later it is larger by at most (v² + distance × acceleration) t². That does
/// not hold at the ends of the motion, so those must be checked as states.
float margin_of_spheres(const CollisionModel& model, const CollisionModel::Pair& pair,
                        const Rake& rake, float travel) {
  const CollisionModel::Tree& tree = model.trees[pair.tree];
  const CollisionModel::Tree other =
      pair.with_primitive ? CollisionModel::Tree() : model.trees[pair.other];
  const float least = tree.least_radius + other.least_radius;
  const float most = tree.most_radius + other.most_radius + travel;
  const float growth = travel * (travel + 2 * rake.turn_rate * rake.half_width * most);
  return std::min(travel, growth / (std::sqrt(least * least + growth) + least));
}

/// `travel` bounds how much nearer the pair can come within a lane's interval.
HWY_INLINE void traverse_pair(const CollisionModel& model, const CollisionModel::Pair& pair,
                              const Rake& rake, float travel, const Poses* poses,
                              const Points& root_at, Traversal& traversal) {
  const CollisionModel::Tree& tree = model.trees[pair.tree];
  const SphereNode& root = model.nodes[tree.root];
  const auto enters = [&](Floats square, float radii, bool leaves) HWY_ATTR {
    if (none(And(traversal.open, within(square, radii + traversal.margin)))) {
      return false;
    }
    if (pair.exact && travel != 0) {
      traversal.margin = rake.clearance + margin_of_spheres(model, pair, rake, travel);
    }
    return traversal.visit(square, radii, leaves);
  };
  if (pair.with_primitive) {
    const CollisionModel::Primitive& primitive = model.primitives[pair.other];
    if (enters(square_distance(primitive, apply(primitive.from_root, root_at)), root.radius,
               root.children == 0)) {
      traversal.descend(root, product(primitive.from_root, poses[tree.frame]), primitive);
    }
    return;
  }
  const CollisionModel::Tree& other = model.trees[pair.other];
  const SphereNode& other_root = model.nodes[other.root];
  if (enters(square_distance(root_at, apply(poses[other.frame], centre(other_root))),
             root.radius + other_root.radius, root.children + other_root.children == 0)) {
    const Poses relative = product(inverse(poses[tree.frame]), poses[other.frame]);
    traversal.descend(root, other_root, apply(relative, centre(other_root)), relative);
  }
}

bool check_lanes(const CollisionModel& model, const Rake& rake, int first_lane,
                 std::span<const std::uint32_t> pairs, Poses* poses,
                 std::vector<CandidatePair>& candidates) {
  forward_kinematics(rake, hn::LoadU(tag, rake.fractions.data() + first_lane), poses);
  const int remaining = rake.lanes - first_lane;
  const Mask lanes = hn::FirstN(tag, static_cast<std::size_t>(remaining));
  const CollisionModel::Pair* last = nullptr;
  Points root_at{all(0), all(0), all(0)};
  float travel = 0;
  for (const std::uint32_t index : pairs) {
    const CollisionModel::Pair& pair = model.pairs[index];
    if (last == nullptr || last->tree != pair.tree) {
      const CollisionModel::Tree& tree = model.trees[pair.tree];
      root_at = apply(poses[tree.frame], centre(model.nodes[tree.root]));
    }
    if (rake.half_width != 0 && (last == nullptr || last->motion_bounds != pair.motion_bounds)) {
      travel = speed_of(model, pair, rake) * rake.half_width;
    }
    last = &pair;
    Traversal traversal{model.nodes.data(), rake.clearance, rake.clearance + travel, lanes};
    traverse_pair(model, pair, rake, travel, poses, root_at, traversal);
    if (none(traversal.near)) {
      continue;
    }
    const LaneSet touching = bits(AndNot(traversal.open, lanes));
    if (pair.exact && touching != 0) {
      return false;
    }
    candidates.push_back({index, bits(traversal.near) << first_lane, touching << first_lane});
  }
  return true;
}

}  // namespace

bool check_rake_simd(const CollisionModel& model, const Rake& rake,
                     std::span<const std::uint32_t> pairs, std::vector<float>& memory,
                     std::vector<CandidatePair>& candidates) {
  std::size_t bytes = (rake.frames.size() + 1) * sizeof(Poses);
  memory.resize(bytes / sizeof(float));
  void* start = memory.data();
  auto* poses =
      static_cast<Poses*>(std::align(sizeof(Floats), bytes - sizeof(Poses), start, bytes));
  for (int lane = 0; lane < rake.lanes; lane += width) {
    if (!check_lanes(model, rake, lane, pairs, poses, candidates)) {
      return false;
    }
  }
  return true;
}

std::size_t scan_hull(const std::array<const float*, 3>& points, std::size_t count,
                      const std::array<float, 3>& direction) {
  Floats most = all(std::numeric_limits<float>::lowest());
  Floats best = all(0);
  for (std::size_t next = 0; next < count; next += width) {
    const std::size_t first = std::min(next, count - width);
    const Floats along =
        row_times(direction, 0,
                  {hn::LoadU(tag, points[0] + first), hn::LoadU(tag, points[1] + first),
                   hn::LoadU(tag, points[2] + first)},
                  all(0));
    best = IfThenElse(Gt(along, most), all(static_cast<float>(first)), best);
    most = Max(along, most);
  }
  best = Add(best, hn::Iota(tag, 0));
  return static_cast<std::size_t>(
      GetLane(MaxOfLanes(tag, IfThenElseZero(Eq(most, MaxOfLanes(tag, most)), best))));
}

std::size_t scan_points(std::span<const float> blocks, std::span<const float> query,
                        std::span<const float> periods) {
  float least = std::numeric_limits<float>::infinity();
  std::size_t nearest = 0;
  for (std::size_t first = 0; first * query.size() < blocks.size(); first += width) {
    const std::size_t lane = first % lane_count;
    const float* block = blocks.data() + (first - lane) * query.size() + lane;
    Floats sum = all(0);
    for (std::size_t i = 0; i < query.size(); ++i) {
      Floats away = Abs(Sub(hn::LoadU(tag, block + i * lane_count), all(query[i])));
      away = Min(away, Sub(all(periods[i]), away));
      sum = MulAdd(away, away, sum);
    }
    if (!none(Lt(sum, all(least)))) {
      least = GetLane(MinOfLanes(tag, sum));
      nearest = first + static_cast<std::size_t>(hn::FindFirstTrue(tag, Eq(sum, all(least))));
    }
  }
  return nearest;
}

}  // namespace opbench::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opbench::motion {

HWY_EXPORT(check_rake_simd);
HWY_EXPORT(scan_hull);
HWY_EXPORT(scan_points);

bool check_rake(const CollisionModel& model, const Rake& rake, std::span<const std::uint32_t> pairs,
                std::vector<float>& memory, std::vector<CandidatePair>& candidates) {
  return HWY_DYNAMIC_DISPATCH(check_rake_simd)(model, rake, pairs, memory, candidates);
}

std::size_t farthest_point(const std::array<const float*, 3>& points, std::size_t count,
                           const std::array<float, 3>& direction) {
  return HWY_DYNAMIC_DISPATCH(scan_hull)(points, count, direction);
}

std::size_t nearest_point(std::span<const float> blocks, std::span<const float> query,
                          std::span<const float> periods) {
  return HWY_DYNAMIC_DISPATCH(scan_points)(blocks, query, periods);
}

}  // namespace opbench::motion
#endif
