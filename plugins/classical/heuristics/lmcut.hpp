#pragma once

#include "heuristic.hpp"

namespace opbench::classical::planning {

/// LM-cut (Helmert and Domshlak, 2009). A successor starts from those of its parent's landmarks
/// that the step did not use (Pommerening and Helmert, 2013), so it needs few cuts of its own.
std::unique_ptr<Heuristic> make_lmcut(const HeuristicInputs& inputs);

}  // namespace opbench::classical::planning
