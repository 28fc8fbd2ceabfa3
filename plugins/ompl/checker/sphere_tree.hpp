#pragma once

#include "checker/model.hpp"

#include <opbench/motion/geometry.hpp>

namespace opbench::motion {

/// Appends a tree, and returns the index of its root. If the shapes are spheres, they are its
/// leaves. Otherwise there is one shape, and small leaves cover it.
std::uint32_t add_sphere_tree(const std::vector<Shape>& shapes, std::vector<Ball>& balls);

}  // namespace opbench::motion
