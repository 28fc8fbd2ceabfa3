#pragma once

#include <opbench/classical/task.hpp>

#include <cstddef>
#include <optional>

namespace opbench::classical {

/// Sets the stratum of each derived predicate. If that is impossible, returns the index of an axiom
/// that lies on a cycle through a negation.
std::optional<std::size_t> stratify(Task& task);

}  // namespace opbench::classical
