// Reads the conditions and effects of one action, axiom or goal.
#pragma once

#include "symbols.hpp"
#include "syntax.hpp"

#include <opbench/classical/task.hpp>

#include <vector>

namespace opbench::classical {

/// Is it `(total-cost)`, with or without the parentheses?
bool is_total_cost(Expression expression);

/// A finite number. Fails if the expression is anything else.
double read_number(Expression expression);

class Formulas {
 public:
  Formulas(Task& task, Symbols& symbols) : task_(task), symbols_(symbols) {}

  /// Brings a list of variables into scope.
  std::vector<Variable> declare(Items variables);

  Condition condition(Expression expression, bool negated = false);
  std::vector<Effect> effects(Expression expression);

  /// A function applied to its arguments.
  Atom function_term(Expression expression);

 private:
  Condition junction(Expression expression, bool negated);
  Condition quantifier(Expression expression, bool negated);
  Condition equality(Expression expression, bool negated);
  void add_effect(Expression expression, std::size_t into);
  void add_nested_effect(Expression expression, std::size_t outer);
  void add_cost(Expression expression, Effect& effect);
  Atom changed_atom(Expression expression);
  Atom atom(Expression expression);
  std::vector<Term> terms(Items items);

  Task& task_;
  Symbols& symbols_;
  std::vector<Variable> scope_;
  std::uint32_t slots_ = 0;
  std::vector<Effect> effects_;
};

}  // namespace opbench::classical
