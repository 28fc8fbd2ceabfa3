#include "checker/layout.hpp"

#include "checker/sphere_tree.hpp"

#include <algorithm>

namespace opbench::motion {
namespace {

Matrix matrix_of(const Pose& pose) {
  const std::array columns{pose.rotation * Vector{1, 0, 0}, pose.rotation * Vector{0, 1, 0},
                           pose.rotation * Vector{0, 0, 1}, pose.position};
  Matrix matrix{};
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    matrix[i] = static_cast<float>(columns[i % 4][i / 4]);
  }
  return matrix;
}

std::vector<Piece> pieces_of(const Task& task, const Chain& chain) {
  std::vector<Piece> pieces;
  for (const Body& body : task.bodies) {
    const Chain::Mount& mount = chain.mount(body.link);
    Piece spheres{&body, mount.frame};
    for (Shape shape : body.shapes) {
      shape.pose = mount.pose * shape.pose;
      if (shape.kind == Shape::Kind::sphere) {
        spheres.shapes.push_back(shape);
      } else {
        pieces.push_back({&body, mount.frame, {shape}});
      }
    }
    if (!spheres.shapes.empty()) {
      pieces.push_back(std::move(spheres));
    }
  }
  // The far end of the arm hits most often, and the first hit ends a check. Obstacles stay last.
  std::ranges::sort(pieces, [](const Piece& a, const Piece& b) {
    return a.frame != b.frame ? a.frame > b.frame : a.body < b.body;
  });
  return pieces;
}

bool is_solid(const Piece& piece) {
  const Shape::Kind kind = piece.shapes[0].kind;
  return piece.body->kind == Body::Kind::obstacle && kind != Shape::Kind::sphere &&
         kind != Shape::Kind::mesh;
}

bool is_exact(const Piece& piece) {
  const Shape::Kind kind = piece.shapes[0].kind;
  return kind == Shape::Kind::sphere || (is_solid(piece) && kind != Shape::Kind::cone);
}

/// Bounds on a tree's distance from the axis of each frame above it, in any state.
class Levers {
 public:
  Levers(const Chain& chain, const Model& model, const Model::Tree& tree)
      : chain_(chain), frame_(tree.frame) {
    const Ball& ball = model.balls[tree.root];
    centre_ = {ball.x, ball.y, ball.z};
    radius_ = ball.radius;
  }

  [[nodiscard]] std::size_t frame() const { return frame_; }

  /// Adds the lever of the current frame to that of its joint, and goes on to its parent, where
  /// a larger ball holds every place that the frame can take this one to.
  void climb(std::span<float> levers) {
    const Chain::Frame& frame = chain_.frames()[frame_];
    if (!frame.slides) {
      radius_ += std::hypot(centre_.x, centre_.y);
      centre_ = {0, 0, centre_.z};
    }
    levers[frame.joint] +=
        static_cast<float>(std::abs(frame.multiplier) * (frame.slides ? 1 : radius_));
    radius_ += frame.travel;
    centre_ = frame.origin * centre_;
    frame_ = frame.parent;
  }

  /// Once it has climbed to the root: whether the tree can get as far as the shape's box.
  [[nodiscard]] bool reaches(const Shape& solid) const {
    const Vector local = solid.pose.inverse() * centre_;
    const auto outside = [&](std::size_t axis) {
      return std::max(0.0, std::abs(local[axis]) - solid.half_size[axis]);
    };
    return norm({outside(0), outside(1), outside(2)}) < radius_ + 1e-3;
  }

 private:
  const Chain& chain_;
  std::size_t frame_;
  Vector centre_;
  double radius_;
};

// The piece's index among the model's solids or its trees.
std::uint32_t add_piece(const Piece& piece, Model& model) {
  if (!is_solid(piece)) {
    model.trees.push_back(
        {static_cast<std::uint32_t>(piece.frame), add_sphere_tree(piece.shapes, model.balls)});
    return static_cast<std::uint32_t>(model.trees.size() - 1);
  }
  const auto& [kind, half, pose, mesh] = piece.shapes[0];
  model.solids.push_back(
      {matrix_of(pose.inverse()),
       {static_cast<float>(half.x), static_cast<float>(half.y), static_cast<float>(half.z)},
       kind != Shape::Kind::box});
  return static_cast<std::uint32_t>(model.solids.size() - 1);
}

// Adds the pair with its levers, unless `other` is a solid that is out of reach.
bool add_pair(Model::Pair pair, const Piece& other, const Chain& chain, Model& model) {
  std::vector<float> levers(model.joints);
  Levers first(chain, model, model.trees[pair.tree]);
  Levers second(chain, model, pair.with_solid ? Model::Tree() : model.trees[pair.other]);
  while (first.frame() != second.frame()) {
    (first.frame() > second.frame() ? first : second).climb(levers);
  }
  if (pair.with_solid && !first.reaches(other.shapes[0])) {
    return false;
  }
  // Pairs that follow each other often share their levers.
  if (model.levers.empty() ||
      !std::ranges::equal(levers, std::span(model.levers).last(model.joints))) {
    model.levers.insert(model.levers.end(), levers.begin(), levers.end());
  }
  pair.levers = static_cast<std::uint32_t>(model.levers.size() - model.joints);
  model.pairs.push_back(pair);
  return true;
}

}  // namespace

Layout::Layout(const Task& task, const Chain& chain) : pieces(pieces_of(task, chain)) {
  model.joints = task.joints.size();
  for (const Chain::Frame& frame : chain.frames()) {
    model.frames.push_back({matrix_of(frame.origin), static_cast<std::uint32_t>(frame.parent),
                            static_cast<std::uint32_t>(frame.joint),
                            static_cast<float>(frame.multiplier), frame.slides});
  }
  std::vector<std::uint32_t> index;
  index.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    index.push_back(add_piece(piece, model));
  }
  const auto add_pairs = [&](bool moving, bool with_solid) {
    for (std::size_t a = 0; a < pieces.size(); ++a) {
      const Piece& first = pieces[a];
      for (std::size_t b = a + 1; first.body->kind != Body::Kind::obstacle && b < pieces.size();
           ++b) {
        const Piece& second = pieces[b];
        if ((first.frame != second.frame) == moving && is_solid(second) == with_solid &&
            first.body != second.body &&
            !task.allowed.contains({first.body->name, second.body->name}) &&
            add_pair({index[a], index[b], 0, with_solid, is_exact(first) && is_exact(second)},
                     second, chain, model)) {
          pieces_of_pair.emplace_back(a, b);
        }
      }
    }
  };
  add_pairs(true, true);
  add_pairs(true, false);
  moving_pairs = model.pairs.size();
  add_pairs(false, true);
  add_pairs(false, false);
}

}  // namespace opbench::motion
