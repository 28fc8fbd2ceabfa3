#pragma once

#include "checker/kinematic_tree.hpp"
#include "checker/sphere_tree.hpp"

namespace opbench::motion {

/// All the spheres of a body, one of its other shapes, or all the solids of an obstacle that has
/// many.
struct Piece {
  const Body* body = nullptr;
  std::size_t frame = 0;
  std::vector<Shape> shapes = {};               ///< in that frame
  bool meets_obstacles = true;                  ///< false for a padded link's unpadded shapes
  bool meets_robot = true;                      ///< false for its padded shapes
  std::shared_ptr<const SphereTree> tree = {};  ///< null for a primitive
  Placement pose = {};                          ///< of the tree in the frame
};

Matrix matrix_of(const Pose& pose);

/// Builds the collision model of a task, and keeps the true shapes for the narrow phase. Pairs that
/// may touch, and primitives that a link can never reach, are left out.
struct CollisionGeometry {
  struct Pair {
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t frame = 0;  ///< the last one that carries both pieces
  };

  CollisionGeometry(const Task& task, const KinematicTree& kinematics, SphereTrees& trees);

  CollisionModel model;
  std::vector<Piece> pieces;
  std::vector<Pair> pairs;  ///< beside the model's

  /// The number of pairs whose pieces move relative to each other. They come first.
  std::size_t moving_pairs = 0;

  /// No point of the robot or of an obstacle with a tree is farther from the origin, before joints
  /// slide.
  double extent = 0;
};

}  // namespace opbench::motion
