// Conflicts are ranked as in Boyarski, Felner, Stern, Sharon, Tolpin, Betzalel and Shimony, "ICBS:
// Improved Conflict-Based Search Algorithm for Multi-Agent Pathfinding", IJCAI 2015. Target
// reasoning is from the paper that corridor.hpp names.
#pragma once

#include "conflicts/tree.hpp"

namespace opbench::mapf {

/// What a split is chosen for.
enum class Aim {
  raise_bound,  ///< prefer a conflict that cannot be resolved at no cost; this needs diagrams
  find_solution
};

/// Picks one of the conflicts of the node at which the tree stands, and splits it.
Split choose_split(Workspace& workspace, const ConstraintTree& tree,
                   std::span<const Conflict> conflicts, Aim aim);

}  // namespace opbench::mapf
