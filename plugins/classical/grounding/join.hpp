// Plans the order in which a rule's variables are bound.
#pragma once

#include "database.hpp"
#include "schemas.hpp"

#include <map>
#include <vector>

namespace opbench::classical::planning {

/// The objects that a variable can take: those of its type that pass its fixed unary conditions.
struct Range {
  std::vector<ObjectId> objects;
  std::vector<bool> contains;
};

/// A literal of a rule. Only equalities and fixed atoms are ever negated.
struct Test {
  const Atom* atom = nullptr;
  bool is_equality = false;
  bool negated = false;
  bool is_fixed = false;
};

/// An instance of `schema` exists for each binding that passes the tests.
struct Rule {
  const Schema* schema = nullptr;
  std::map<std::uint32_t, const Range*> ranges = {};  ///< by slot
  std::vector<Test> tests = {};
};

/// Binds some variables, from the atoms that match or else from a range, and then makes the tests
/// that have become possible.
struct JoinStep {
  /// An object of the atom at hand: it binds a variable, or must equal what is bound already.
  struct Column {
    std::uint32_t position = 0;
    Term term = {};
    const Range* range = nullptr;  ///< null if the term is known
  };

  const Index* index = nullptr;
  std::vector<Term> key = {};
  std::vector<Column> columns = {};  ///< without an index, the one variable to enumerate
  std::vector<Test> tests = {};
};

/// The first step only takes the objects of `trigger`, which is one of the rule's tests or null.
std::vector<JoinStep> plan_join(const Rule& rule, const Test* trigger, Database& database);

}  // namespace opbench::classical::planning
