#pragma once

#include "checker/chain.hpp"
#include "checker/model.hpp"

namespace opbench::motion {

/// All the spheres of a body, or one of its other shapes, in the frame that carries it.
struct Piece {
  const Body* body = nullptr;
  std::size_t frame = 0;
  std::vector<Shape> shapes = {};
};

/// A task's geometry, laid out for checking.
struct Layout {
  Layout(const Task& task, const Chain& chain);

  Model model;
  std::vector<Piece> pieces;
  std::vector<std::pair<std::size_t, std::size_t>> pieces_of_pair;

  /// The model's pairs up to this one move against each other. The rest never do.
  std::size_t moving_pairs = 0;
};

}  // namespace opbench::motion
