// Corridor reasoning (Li, Harabor, Stuckey, Ma, Gange and Koenig, "Pairwise symmetry reasoning for
// multi-agent path finding search", AIJ 2021).
#pragma once

#include "conflicts/tree.hpp"

namespace opbench::mapf {

/// A chain of vertices with no way off between its ends. It may be a single edge. The first agent
/// of a conflict makes for its back, and the second for its front.
using Corridor = std::vector<Vertex>;

/// The corridor in which the two agents meet head on, or an empty one.
Corridor find_corridor(const Grid& grid, const ConstraintTree& tree, const Conflict& conflict);

/// Makes one or the other wait until the corridor is clear, or go round. Empty if the present
/// routes would survive that.
std::optional<Split> split_corridor(Workspace& workspace, const ConstraintTree& tree,
                                    const Conflict& conflict, const Corridor& corridor);

}  // namespace opbench::mapf
