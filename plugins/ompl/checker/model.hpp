// The tables that the vector code walks: frames, trees of spheres, solids, and the pairs to test.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace opbench::motion {

/// The three rows of a rotation, each followed by that coordinate of the translation.
using Matrix = std::array<float, 12>;

/// A node of a tree of spheres. It encloses all the geometry below it.
struct Ball {
  float x = 0;
  float y = 0;
  float z = 0;
  float radius = 0;
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;
};

struct Model {
  struct Frame {
    Matrix origin = {};
    std::uint32_t parent = 0;
    std::uint32_t joint = 0;
    float multiplier = 1;
    bool slides = false;
  };

  /// A box or a cylinder that never moves.
  struct Solid {
    Matrix from_root = {};
    std::array<float, 3> half_size = {};
    bool round = false;
  };

  /// A tree in its frame.
  struct Tree {
    std::uint32_t frame = 0;
    std::uint32_t root = 0;
  };

  struct Pair {
    std::uint32_t tree = 0;
    std::uint32_t other = 0;   ///< a solid or a tree
    std::uint32_t levers = 0;  ///< where its levers begin
    bool with_solid = false;
    bool exact = false;  ///< both are the geometry itself, and no mere cover of it
  };

  std::size_t joints = 0;
  std::vector<Frame> frames;
  std::vector<Ball> balls;
  std::vector<Tree> trees;
  std::vector<Solid> solids;
  std::vector<Pair> pairs;

  /// For each joint in turn: the most that a pair can close in per unit of the joint's motion.
  std::vector<float> levers;
};

}  // namespace opbench::motion
