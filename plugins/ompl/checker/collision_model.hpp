// The flat tables that the SIMD kernels read: frames, sphere trees, primitives and pairs to test.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace opbench::motion {

/// The three rows of a rotation, each followed by that coordinate of the translation.
using Matrix = std::array<float, 12>;

/// A node of a tree of spheres. It encloses all the geometry below it.
struct SphereNode {
  float x = 0;
  float y = 0;
  float z = 0;
  float radius = 0;
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;
};

struct CollisionModel {
  struct Frame {
    Matrix origin = {};
    std::uint32_t parent = 0;
    bool prismatic = false;
    float from = 0;    ///< its position at the start of the motion at hand
    float change = 0;  ///< and how far it goes
  };

  /// An obstacle that is tested as a box or a cylinder, without a sphere tree.
  struct Primitive {
    Matrix from_root = {};
    std::array<float, 3> half_size = {};
    bool round = false;
  };

  /// A tree in its frame.
  struct Tree {
    std::uint32_t frame = 0;
    std::uint32_t root = 0;
    float least_radius = 0;  ///< of its leaves
    float most_radius = 0;
  };

  struct Pair {
    std::uint32_t tree = 0;
    std::uint32_t other = 0;          ///< a primitive or a tree
    std::uint32_t motion_bounds = 0;  ///< where its motion bounds begin
    bool with_primitive = false;
    bool exact = false;  ///< neither side is an approximation, so no narrow phase is needed
  };

  std::size_t joints = 0;
  std::vector<Frame> frames;
  std::vector<SphereNode> nodes;
  std::vector<Tree> trees;
  std::vector<Primitive> primitives;
  std::vector<Pair> pairs;

  /// For each pair, one number for each joint: an upper bound on how much the pair's distance can
  /// shrink for each unit that the joint moves. A quaternion's is in its first place.
  std::vector<float> motion_bounds;
};

}  // namespace opbench::motion
