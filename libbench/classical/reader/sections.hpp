#pragma once

#include "symbols.hpp"
#include "syntax.hpp"

#include <optional>
#include <vector>

namespace opbench::classical {

/// The sections of a domain and a problem, by kind, so that their order in the files is of no
/// consequence.
struct Sections {
  /// Refuses a section that is unknown or lies outside classical planning.
  Sections(const Syntax& domain, const Syntax& problem);

  Declarations declarations;
  std::vector<Expression> actions, axioms, inits;
  std::optional<Expression> goal, metric;

 private:
  void add_of_domain(Expression section);
  void add_of_problem(Expression section);
};

}  // namespace opbench::classical
