#include "formulas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace opbench::classical {
namespace {

using Kind = Condition::Kind;

// The feature that a list's head belongs to, if it is beyond classical planning.
std::string_view foreign_feature(std::string_view head) {
  using Words = std::array<std::string_view, 5>;
  static constexpr std::array<std::pair<std::string_view, Words>, 7> features{{
      {"numeric conditions", {"<", ">", "<=", ">="}},
      {"numeric expressions", {"+", "-", "*", "/"}},
      {"numeric effects", {"increase", "decrease", "assign", "scale-up", "scale-down"}},
      {"preferences", {"preference"}},
      {"nondeterministic effects", {"oneof", "probabilistic"}},
      {"temporal constraints", {"always", "sometime", "within", "at-most-once"}},
      {"temporal constraints", {"sometime-after", "sometime-before", "always-within"}},
  }};
  for (const auto& [feature, words] : features) {
    if (!head.empty() && std::ranges::count(words, head) > 0) {
      return feature;
    }
  }
  return {};
}

// Adds a part to a conjunction or disjunction, keeping it flat.
void join(Condition& junction, Condition part) {
  if (part.kind == junction.kind) {
    std::ranges::move(part.parts, std::back_inserter(junction.parts));
  } else {
    junction.parts.push_back(std::move(part));
  }
}

}  // namespace

bool is_total_cost(Expression expression) {
  return expression.word() == "total-cost" ||
         (expression.head() == "total-cost" && expression.tail().empty());
}

double read_number(Expression expression) {
  const std::optional<double> number = parse_number<double>(expression.word());
  if (!number || !std::isfinite(*number)) {
    expression.expected("a number");
  }
  return *number;
}

std::vector<Variable> Formulas::declare(Items variables) {
  std::vector<Variable> declared;
  for (const TypedName& typed : read_typed_list(variables, true)) {
    if (scope_.size() == max_variables) {
      typed.at.fail(fmt::format("more variables are in scope than the limit of {}", max_variables));
    }
    if (std::ranges::count(declared, typed.name, &Variable::name) > 0) {
      typed.at.fail(fmt::format("the variable {} is declared twice", quote(typed.name)));
    }
    declared.push_back({std::string(typed.name), symbols_.type(typed), slots_++});
    scope_.push_back(declared.back());
  }
  task_.slots = std::max(task_.slots, slots_);
  return declared;
}

Condition Formulas::condition(Expression expression, bool negated) {
  if (expression.items("a condition in parentheses").empty()) {
    return {.kind = negated ? Kind::disjunction : Kind::conjunction};
  }
  const std::string_view head = expression.head();
  if (head == "not") {
    return condition(expression.tail().take_last("the negated condition"), !negated);
  }
  if (head == "and" || head == "or" || head == "imply") {
    return junction(expression, negated);
  }
  if (head == "forall" || head == "exists") {
    return quantifier(expression, negated);
  }
  if (head == "=") {
    return equality(expression, negated);
  }
  return {.kind = Kind::atom, .negated = negated, .atom = atom(expression)};
}

Condition Formulas::junction(Expression expression, bool negated) {
  Condition result;
  result.kind = (expression.head() == "and") != negated ? Kind::conjunction : Kind::disjunction;
  Items items = expression.tail();
  if (expression.head() == "imply") {
    join(result, condition(items.take("the premise"), !negated));
    join(result, condition(items.take_last("the conclusion"), negated));
  }
  while (!items.empty()) {
    join(result, condition(items.take(), negated));
  }
  return std::move(result.parts.size() == 1 ? result.parts.front() : result);
}

Condition Formulas::quantifier(Expression expression, bool negated) {
  Condition result;
  result.kind = (expression.head() == "forall") != negated ? Kind::forall : Kind::exists;
  Items items = expression.tail();
  result.variables = declare(items.take("the list of variables").items("a list of variables"));
  result.parts.push_back(condition(items.take_last("the quantified condition"), negated));
  scope_.resize(scope_.size() - result.variables.size());
  return result;
}

Condition Formulas::equality(Expression expression, bool negated) {
  for (Items items = expression.tail(); !items.empty();) {
    const Expression side = items.take();
    if (side.is_list() || (task_.function_names.find(side.word()) != none &&
                           task_.object_names.find(side.word()) == none)) {
      expression.unsupported("numeric conditions");
    }
  }
  Atom sides{.terms = terms(expression.tail())};
  if (sides.terms.size() != 2) {
    expression.fail(fmt::format("'=' takes 2 arguments, not {}", sides.terms.size()));
  }
  return {.kind = Kind::equality, .negated = negated, .atom = std::move(sides)};
}

std::vector<Effect> Formulas::effects(Expression expression) {
  effects_.assign(1, Effect());
  add_effect(expression, 0);
  const auto is_idle = [](const Effect& effect) {
    return effect.adds.empty() && effect.deletes.empty() && effect.fixed_cost == 0 &&
           effect.cost_functions.empty();
  };
  effects_.erase(std::remove_if(effects_.begin() + 1, effects_.end(), is_idle), effects_.end());
  return std::move(effects_);
}

void Formulas::add_effect(Expression expression, std::size_t into) {
  if (expression.items("an effect in parentheses").empty()) {
    return;
  }
  const std::string_view head = expression.head();
  if (head == "and") {
    for (Items items = expression.tail(); !items.empty();) {
      add_effect(items.take(), into);
    }
  } else if (head == "forall" || head == "when") {
    add_nested_effect(expression, into);
  } else if (head == "not") {
    effects_[into].deletes.push_back(changed_atom(expression.tail().take_last("the deleted atom")));
  } else if (head == "increase" && is_total_cost(expression.tail().take("the function"))) {
    add_cost(expression, effects_[into]);
  } else {
    effects_[into].adds.push_back(changed_atom(expression));
  }
}

void Formulas::add_nested_effect(Expression expression, std::size_t outer) {
  Effect nested{.variables = effects_[outer].variables, .condition = effects_[outer].condition};
  const std::size_t outer_scope = scope_.size();
  Items items = expression.tail();
  if (expression.head() == "when") {
    join(nested.condition, condition(items.take("the condition")));
  } else {
    std::ranges::move(declare(items.take("the list of variables").items("a list of variables")),
                      std::back_inserter(nested.variables));
  }
  effects_.push_back(std::move(nested));
  add_effect(items.take_last("the effect"), effects_.size() - 1);
  scope_.resize(outer_scope);
}

void Formulas::add_cost(Expression expression, Effect& effect) {
  Items items = expression.tail();
  items.take();
  const Expression amount = items.take_last("the amount");
  if (is_total_cost(amount)) {
    amount.unsupported("numeric costs that depend on the state");
  }
  if (amount.is_list() || task_.function_names.find(amount.word()) != none) {
    effect.cost_functions.push_back(function_term(amount));
  } else if (const double cost = read_number(amount); cost >= 0) {
    effect.fixed_cost += cost;
  } else {
    amount.unsupported("negative action costs");
  }
}

Atom Formulas::function_term(Expression expression) {
  if (!expression.is_list()) {
    return {.symbol = symbols_.function(expression, 0)};
  }
  const std::string_view feature = foreign_feature(expression.head());
  if (!feature.empty() && task_.function_names.find(expression.head()) == none) {
    expression.unsupported(feature);
  }
  Atom term{.terms = terms(expression.tail())};
  term.symbol = symbols_.function(expression.items("a function").take(), term.terms.size());
  return term;
}

Atom Formulas::changed_atom(Expression expression) {
  for (const std::string_view word :
       {"and", "or", "not", "imply", "exists", "forall", "when", "="}) {
    if (expression.head() == word) {
      expression.expected("an atom to add or delete");
    }
  }
  Atom changed = atom(expression);
  Predicate& predicate = task_.predicates[changed.symbol];
  if (predicate.kind == Predicate::Kind::derived) {
    expression.fail(
        fmt::format("an action changes the derived predicate {}", quote(expression.head())));
  }
  predicate.kind = Predicate::Kind::fluent;
  return changed;
}

Atom Formulas::atom(Expression expression) {
  Items items = expression.items("an atom in parentheses");
  const Expression name = items.take("the predicate");
  if (task_.predicate_names.find(name.name("a predicate")) == none) {
    if (const std::string_view feature = foreign_feature(name.word()); !feature.empty()) {
      expression.unsupported(feature);
    }
  }
  Atom result{.terms = terms(items)};
  result.symbol = symbols_.predicate(name, result.terms.size());
  return result;
}

std::vector<Term> Formulas::terms(Items items) {
  std::vector<Term> result;
  while (!items.empty()) {
    const Expression item = items.take();
    if (!item.is_variable()) {
      if (!foreign_feature(item.head()).empty() || task_.function_names.find(item.head()) != none) {
        item.unsupported("numeric expressions");
      }
      result.push_back({.index = symbols_.object(item)});
      continue;
    }
    const auto innermost =
        std::ranges::find(scope_.rbegin(), scope_.rend(), item.word(), &Variable::name);
    if (innermost == scope_.rend()) {
      item.fail(fmt::format("undeclared variable {}", quote(item.word())));
    }
    result.push_back({.is_variable = true, .index = innermost->slot});
  }
  return result;
}

}  // namespace opbench::classical
