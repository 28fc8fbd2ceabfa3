#include "checker/narrow_phase.hpp"

#include <algorithm>

namespace opbench::motion {
namespace {

Vector centre_of(const SphereNode& node) { return {node.x, node.y, node.z}; }

// Whether a ray from the point leaves the shell once more than it enters.
bool surrounds(const Mesh& mesh, const Mesh::Shell& shell, const Vector& point) {
  const Vector ray{0.2718281828, -0.8414709848, 0.4669201609};
  int crossings = 0;
  for (std::size_t i = shell.first; i < shell.last; ++i) {
    const Vector& corner = mesh.vertices[mesh.triangles[i][0]];
    const Vector one = mesh.vertices[mesh.triangles[i][1]] - corner;
    const Vector other = mesh.vertices[mesh.triangles[i][2]] - corner;
    const Vector offset = point - corner;
    const double determinant = one * cross(ray, other);
    const double u = offset * cross(ray, other) / determinant;
    const double v = ray * cross(offset, one) / determinant;
    crossings +=
        u >= 0 && v >= 0 && u + v <= 1 && other * cross(offset, one) / determinant > 0 ? 1 : 0;
  }
  return crossings % 2 == 1;
}

// `pose` leads from the frame of `inner` to that of `outer`.
bool encloses(const Piece& outer, const Piece& inner, const Pose& pose) {
  const Shape& shape = outer.shapes[0];
  if (!shape.mesh) {
    return false;
  }
  const SphereNode& root = outer.tree->nodes[0];
  const auto is_inside = [&](const Shape& part, const Vector& own) {
    const Vector point = shape.pose.inverse() * (pose * (part.pose * own));
    int winding = 0;
    for (const Mesh::Shell& shell : shape.mesh->shells) {
      winding += shell.facing != 0 && norm(point - centre_of(root)) < root.radius &&
                         surrounds(*shape.mesh, shell, point)
                     ? shell.facing
                     : 0;
    }
    return winding != 0;
  };
  const Shape& part = inner.shapes[0];
  if (!part.mesh) {
    return std::ranges::any_of(inner.shapes,
                               [&](const Shape& solid) { return is_inside(solid, {}); });
  }
  return std::ranges::any_of(part.mesh->shells, [&](const Mesh::Shell& shell) {
    return is_inside(part, part.mesh->vertices[part.mesh->triangles[shell.first][0]]);
  });
}

}  // namespace

void NarrowPhase::begin(const Segment& segment) {
  segment_ = &segment;
  fractions_.clear();
  placements_.clear();
}

void NarrowPhase::choose(std::size_t pair) {
  const auto [first, second, frame] = geometry_.pairs[pair];
  first_ = &geometry_.pieces[first];
  second_ = &geometry_.pieces[second];
  common_frame_ = frame;
  if (const Shape& shape = second_->shapes[0]; !second_->tree) {
    primitive_ = {shape.kind, Placement(shape.pose), shape.half_size};
  }
}

Moment NarrowPhase::moment(double fraction) {
  constexpr std::size_t max_known = 64;
  const std::size_t count = kinematics_.frames().size();
  auto known = std::ranges::find(fractions_, fraction);
  if (known == fractions_.end()) {
    if (fractions_.size() == max_known) {
      begin(*segment_);
    }
    std::array<double, max_joints> point;
    segment_->interpolate(fraction, point);
    kinematics_.forward_kinematics(point, frames_);
    for (const Pose& frame : frames_) {
      placements_.emplace_back(frame);
    }
    known = fractions_.insert(fractions_.end(), fraction);
  }
  const Placement* frames =
      &placements_[static_cast<std::size_t>(known - fractions_.begin()) * count];
  if (common_frame_ == 0) {
    return {frames[first_->frame] * first_->pose, frames[second_->frame] * second_->pose};
  }
  const Placement back = frames[common_frame_].inverse();
  return {back * frames[first_->frame] * first_->pose,
          back * frames[second_->frame] * second_->pose};
}

const Moment& NarrowPhase::middle_of(Interval& interval) {
  if (!interval.middle) {
    interval.middle = moment((interval.from + interval.to) / 2);
  }
  return *interval.middle;
}

std::array<NarrowPhase::Interval*, 2> NarrowPhase::halves_of(Interval& interval) {
  if (interval.halves[0] == nullptr) {
    const double middle = (interval.from + interval.to) / 2;
    interval.halves = {&intervals_.emplace_back(Interval{
                           interval.from, middle, {interval.ends[0], middle_of(interval)}}),
                       &intervals_.emplace_back(
                           Interval{middle, interval.to, {middle_of(interval), interval.ends[1]}})};
  }
  return interval.halves;
}

double NarrowPhase::margin_of(const Interval& interval) const {
  return bounds_.acceleration * (interval.to - interval.from) * (interval.to - interval.from) / 8;
}

bool NarrowPhase::are_apart_throughout(const ConvexPart& a, const ConvexPart& b,
                                       const Interval& interval) const {
  return are_apart(a, b, std::span(interval.ends).first(interval.from == interval.to ? 1 : 2),
                   bounds_.clearance + margin_of(interval));
}

bool NarrowPhase::stay_apart(const ConvexPart& a, const ConvexPart& b, Interval& interval) {
  return are_apart_throughout(a, b, interval) ||
         (bounds_.speed * (interval.to - interval.from) > bounds_.clearance / 2 &&
          are_apart(a, b, {&middle_of(interval), 1}, bounds_.clearance) &&
          std::ranges::all_of(halves_of(interval),
                              [&](Interval* half) { return stay_apart(a, b, *half); }));
}

// The same test as for convex parts, with one ball around the path of the sphere's centre.
bool NarrowPhase::spheres_are_apart(Nodes nodes, const Interval& interval) const {
  const SphereNode& a = first_->tree->nodes[nodes[0]];
  const SphereNode b = second_->tree ? second_->tree->nodes[nodes[1]] : SphereNode();
  const auto offset = [&](const Moment& moment) {
    return moment[0] * centre_of(a) - moment[1] * centre_of(b);
  };
  const Vector first = offset(interval.ends[0]);
  const Vector last = offset(interval.ends[1]);
  Vector away = 0.5 * (first + last);
  if (!second_->tree) {  // a primitive stands still in the common frame
    const Vector own = primitive_.pose.own(away - primitive_.pose.shift);
    const Vector& half = primitive_.half_size;
    away = {std::max(0.0, std::abs(own.x) - half.x), std::max(0.0, std::abs(own.y) - half.y),
            std::max(0.0, std::abs(own.z) - half.z)};
  }
  const double reach =
      a.radius + b.radius + norm(last - first) / 2 + margin_of(interval) + 2 * bounds_.clearance;
  return away * away > reach * reach;
}

bool NarrowPhase::leaves_stay_apart(Nodes nodes, Interval& interval) {
  const SphereTree* second = second_->tree.get();
  const SphereTree::Range own = first_->tree->parts[nodes[0]];
  const SphereTree::Range others =
      second == nullptr ? SphereTree::Range{0, 1} : second->parts[nodes[1]];
  const std::optional<ConvexPart> all_others =
      others.last - others.first > 1 ? second->hull(nodes[1]) : std::nullopt;
  for (std::uint32_t i = own.first; i < own.last; ++i) {
    const ConvexPart part = first_->tree->part(i);
    if (all_others && are_apart_throughout(part, *all_others, interval)) {
      continue;
    }
    for (std::uint32_t j = others.first; j < others.last; ++j) {
      if (!stay_apart(part, second == nullptr ? primitive_ : second->part(j), interval)) {
        return false;
      }
    }
  }
  return true;
}

bool NarrowPhase::is_free(Nodes nodes, Interval& interval) {
  if (spheres_are_apart(nodes, interval)) {
    return true;
  }
  const std::array trees{first_->tree.get(), second_->tree.get()};
  const std::optional<ConvexPart> a = trees[0]->hull(nodes[0]);
  const std::optional<ConvexPart> b = trees[1] == nullptr ? primitive_ : trees[1]->hull(nodes[1]);
  // The radius of a node that can be split, or else 0. One convex part is never split.
  const auto size = [&](std::size_t side) {
    const SphereTree* tree = trees[side];
    const bool splits = tree != nullptr && tree->nodes[nodes[side]].children != 0 &&
                        tree->parts[nodes[side]].last - tree->parts[nodes[side]].first > 1;
    return splits ? std::max(1e-9F, tree->nodes[nodes[side]].radius) : 0;
  };
  if (a && b && are_apart_throughout(*a, *b, interval)) {
    return true;
  }
  const std::size_t side = size(0) > size(1) ? 0 : 1;
  if (size(side) == 0) {
    return leaves_stay_apart(nodes, interval);
  }
  if (margin_of(interval) > size(side) / 32 ||
      bounds_.speed * (interval.to - interval.from) > 4 * size(side)) {
    return std::ranges::all_of(halves_of(interval),
                               [&](Interval* half) { return is_free(nodes, *half); });
  }
  const SphereNode& node = trees[side]->nodes[nodes[side]];
  for (nodes[side] = node.first_child; nodes[side] < node.first_child + node.children;
       ++nodes[side]) {
    if (!is_free(nodes, interval)) {
      return false;
    }
  }
  return true;
}

bool NarrowPhase::is_free(std::size_t pair, double from, double to, const Bounds& bounds) {
  choose(pair);
  bounds_ = bounds;
  intervals_.clear();
  Interval whole{from, to, {moment(from), moment(to)}};
  return is_free({0, 0}, whole);
}

bool NarrowPhase::is_enclosed(std::size_t pair) {
  choose(pair);
  if (!first_->shapes[0].mesh && !second_->shapes[0].mesh) {
    return false;
  }
  static_cast<void>(moment(0));  // it leaves the poses in `frames_`
  const Pose relative = frames_[first_->frame].inverse() * frames_[second_->frame];
  return encloses(*first_, *second_, relative) || encloses(*second_, *first_, relative.inverse());
}

}  // namespace opbench::motion
