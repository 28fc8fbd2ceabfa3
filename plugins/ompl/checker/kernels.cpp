// Kinematics and collision tests on many states at once, after Thomason, Kingston and Kavraki,
// "Motions in Microseconds via Vectorized Sampling-Based Planning" (2024). The robot is a table
// and no generated code, and one pass also bounds the motion between its states.
#include "checker/kernels.hpp"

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

// More than single precision loses over an arm's length, so that a contact is never missed.
constexpr float rounding = 1e-5F;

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

  HWY_INLINE const Floats& operator[](std::size_t i) const { return m[i]; }
};

HWY_INLINE Points centre(const Ball& ball) { return {all(ball.x), all(ball.y), all(ball.z)}; }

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
  Poses result{{a[0], a[4], a[8], a[3], a[1], a[5], a[9], a[7], a[2], a[6], a[10], a[11]}};
  for (std::size_t row = 0; row < 12; row += 4) {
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

// From points in the solid's frame.
HWY_INLINE Floats square_distance(const Model::Solid& solid, const Points& p) {
  const auto outside = [&](Floats away, std::size_t axis) HWY_ATTR {
    return ZeroIfNegative(Sub(away, all(solid.half_size[axis])));
  };
  const Floats z = outside(Abs(p.z), 2);
  if (solid.round) {
    const Floats radial = outside(Sqrt(MulAdd(p.x, p.x, Mul(p.y, p.y))), 0);
    return MulAdd(radial, radial, Mul(z, z));
  }
  return square_length(outside(Abs(p.x), 0), outside(Abs(p.y), 1), z);
}

HWY_INLINE Mask within(Floats square, float distance) {
  return Lt(square, all(distance * distance));
}

void place_frames(const Model& model, const Batch& batch, Floats fractions, Poses* poses) {
  for (std::size_t i = 0; i < 12; ++i) {
    poses[0].m[i] = all(model.frames[0].origin[i]);
  }
  for (std::size_t i = 1; i < model.frames.size(); ++i) {
    const Model::Frame& frame = model.frames[i];
    const Floats position = MulAdd(fractions, all(frame.multiplier * batch.change[frame.joint]),
                                   all(frame.multiplier * batch.from[frame.joint]));
    const Floats sine = hn::Sin(tag, position);
    const Floats cosine = hn::Cos(tag, position);
    Poses pose = product(poses[frame.parent], frame.origin);
#pragma GCC unroll 3
    for (std::size_t row = 0; row < 12; row += 4) {
      const Floats x = pose[row];
      const Floats y = pose[row + 1];
      if (frame.slides) {
        pose.m[row + 3] = MulAdd(pose[row + 2], position, pose[row + 3]);
      } else {
        pose.m[row] = MulAdd(x, cosine, Mul(y, sine));
        pose.m[row + 1] = NegMulAdd(x, sine, Mul(y, cosine));
      }
    }
    poses[i] = pose;
  }
}

/// Walks one pair's trees. Once a lane is known to be near, only a contact matters to it.
struct Walk {
  const Ball* balls;
  float margin;
  Mask open;  ///< the lanes that do not touch yet
  Mask near = hn::FirstN(tag, 0);

  /// Notes what two balls this far apart show, and returns whether to look below them.
  HWY_INLINE bool visit(Floats square, float radii, bool leaves) {
    const Mask touching = within(square, radii + rounding);
    const Mask close = And(open, Or(touching, AndNot(near, within(square, radii + margin))));
    if (leaves) {
      near = Or(near, close);
      open = AndNot(touching, open);
      return false;
    }
    return !none(close);
  }

  void below(const Ball& parent, const Poses& to_solid, const Model::Solid& solid) {
    for (const Ball& ball : std::span(balls + parent.first_child, parent.children)) {
      if (visit(square_distance(solid, apply(to_solid, centre(ball))), ball.radius,
                ball.children == 0)) {
        below(ball, to_solid, solid);
      }
    }
  }

  /// `b_at` is b's centre in the frame of `a`, to which `b_to_a` leads.
  void below(const Ball& a, const Ball& b, const Points& b_at, const Poses& b_to_a) {
    if (b.children == 0 || (a.children != 0 && a.radius > b.radius)) {
      for (const Ball& ball : std::span(balls + a.first_child, a.children)) {
        if (visit(square_distance(centre(ball), b_at), ball.radius + b.radius,
                  ball.children + b.children == 0)) {
          below(ball, b, b_at, b_to_a);
        }
      }
      return;
    }
    for (const Ball& ball : std::span(balls + b.first_child, b.children)) {
      const Points at = apply(b_to_a, centre(ball));
      if (visit(square_distance(centre(a), at), a.radius + ball.radius,
                a.children + ball.children == 0)) {
        below(a, ball, at, b_to_a);
      }
    }
  }
};

HWY_INLINE void walk_pair(const Model& model, const Model::Pair& pair, const Poses* poses,
                          const Points& root_at, Walk& walk) {
  const Model::Tree& tree = model.trees[pair.tree];
  const Ball& root = model.balls[tree.root];
  if (pair.with_solid) {
    const Model::Solid& solid = model.solids[pair.other];
    if (walk.visit(square_distance(solid, apply(solid.from_root, root_at)), root.radius,
                   root.children == 0)) {
      walk.below(root, product(solid.from_root, poses[tree.frame]), solid);
    }
    return;
  }
  const Model::Tree& other = model.trees[pair.other];
  const Ball& other_root = model.balls[other.root];
  if (walk.visit(square_distance(root_at, apply(poses[other.frame], centre(other_root))),
                 root.radius + other_root.radius, root.children + other_root.children == 0)) {
    const Poses relative = product(inverse(poses[tree.frame]), poses[other.frame]);
    walk.below(root, other_root, apply(relative, centre(other_root)), relative);
  }
}

float margin_of(const Model& model, const Batch& batch, std::uint32_t levers) {
  float most = 0;
  for (std::size_t joint = 0; batch.spread != 0 && joint < model.joints; ++joint) {
    most += model.levers[levers + joint] * std::abs(batch.change[joint]);
  }
  return most * batch.spread + rounding;
}

bool survey_lanes(const Model& model, const Batch& batch, int first_lane,
                  std::span<const std::uint32_t> pairs, Poses* poses,
                  std::vector<Finding>& findings) {
  place_frames(model, batch, hn::LoadU(tag, batch.fractions.data() + first_lane), poses);
  const int remaining = batch.lanes - first_lane;
  const Mask lanes = hn::FirstN(tag, static_cast<std::size_t>(remaining));
  const Model::Pair* last = nullptr;
  Points root_at{all(0), all(0), all(0)};
  float margin = 0;
  for (const std::uint32_t index : pairs) {
    const Model::Pair& pair = model.pairs[index];
    if (last == nullptr || last->tree != pair.tree) {
      const Model::Tree& tree = model.trees[pair.tree];
      root_at = apply(poses[tree.frame], centre(model.balls[tree.root]));
    }
    if (last == nullptr || last->levers != pair.levers) {
      margin = margin_of(model, batch, pair.levers);
    }
    last = &pair;
    Walk walk{model.balls.data(), margin, lanes};
    walk_pair(model, pair, poses, root_at, walk);
    if (!none(walk.near)) {
      const LaneSet touching = bits(AndNot(walk.open, lanes)) << first_lane;
      findings.push_back({index, bits(walk.near) << first_lane, touching});
      if (pair.exact && touching != 0) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool survey_batch(const Model& model, const Batch& batch, std::span<const std::uint32_t> pairs,
                  std::vector<float>& memory, std::vector<Finding>& findings) {
  std::size_t bytes = (model.frames.size() + 1) * sizeof(Poses);
  memory.resize(bytes / sizeof(float));
  void* start = memory.data();
  auto* poses =
      static_cast<Poses*>(std::align(sizeof(Floats), bytes - sizeof(Poses), start, bytes));
  for (int lane = 0; lane < batch.lanes; lane += width) {
    if (!survey_lanes(model, batch, lane, pairs, poses, findings)) {
      return false;
    }
  }
  return true;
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

HWY_EXPORT(survey_batch);
HWY_EXPORT(scan_points);

bool survey(const Model& model, const Batch& batch, std::span<const std::uint32_t> pairs,
            std::vector<float>& memory, std::vector<Finding>& findings) {
  return HWY_DYNAMIC_DISPATCH(survey_batch)(model, batch, pairs, memory, findings);
}

std::size_t nearest_point(std::span<const float> blocks, std::span<const float> query,
                          std::span<const float> periods) {
  return HWY_DYNAMIC_DISPATCH(scan_points)(blocks, query, periods);
}

}  // namespace opbench::motion
#endif
