// What the library and the validator's process say to each other.
#pragma once

#include "worker/protocol.hpp"

#include <string>
#include <tuple>

namespace opbench {

/// With a family: read this problem. Without: the rest of the message is a solution of the last
/// problem read; check it.
struct ValidatorQuestion {
  std::string family = {};
  NamedTexts files = {};
  std::string parameters = {};  ///< JSON
};

struct ValidatorAnswer {
  enum class Kind : std::uint8_t { accepted, rejected, bad_input, failed };

  Kind kind = Kind::accepted;
  double cost = 0;
  std::string reason = {};
  std::string details = {};  ///< JSON: the verdict's measures or its fault
};

inline auto fields(ValidatorQuestion& x) { return std::tie(x.family, x.files, x.parameters); }
inline auto fields(ValidatorAnswer& x) { return std::tie(x.kind, x.cost, x.reason, x.details); }

}  // namespace opbench
