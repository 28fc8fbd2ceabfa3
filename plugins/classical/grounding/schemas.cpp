#include "schemas.hpp"

#include <algorithm>
#include <utility>

namespace opbench::classical::planning {
namespace {

using Alternatives = std::vector<Alternative>;

// Past this a disjunction is left whole, as a part that reachability takes to be true.
constexpr std::size_t max_alternatives = 32;

template <class T>
void append(std::vector<T>& to, const std::vector<T>& items) {
  to.insert(to.end(), items.begin(), items.end());
}

bool has_variables(const Alternatives& alternatives) {
  return std::ranges::any_of(alternatives, [](const auto& one) { return !one.variables.empty(); });
}

Alternatives alternatives_of(const Condition& condition);

// The variables of two `exists` side by side would multiply, so only the first is opened.
Alternatives product_of(const std::vector<Condition>& parts) {
  Alternatives product(1);
  for (const Condition& part : parts) {
    Alternatives factor = alternatives_of(part);
    if (product.size() * factor.size() > max_alternatives ||
        (has_variables(factor) && has_variables(product))) {
      factor = {{.parts = {&part}}};
    }
    Alternatives extended;
    for (Alternative& left : product) {
      for (const Alternative& right : factor) {
        extended.push_back(&right == &factor.back() ? std::exchange(left, {}) : left);
        append(extended.back().variables, right.variables);
        append(extended.back().parts, right.parts);
      }
    }
    product = std::move(extended);
  }
  return product;
}

Alternatives alternatives_of(const Condition& condition) {
  if (condition.kind == Condition::Kind::conjunction) {
    return product_of(condition.parts);
  }
  if (condition.kind == Condition::Kind::disjunction || condition.kind == Condition::Kind::exists) {
    Alternatives all;
    for (const Condition& part : condition.parts) {
      append(all, alternatives_of(part));
    }
    for (Alternative& alternative : all) {
      append(alternative.variables, condition.variables);
    }
    if (all.size() <= max_alternatives) {
      return all;
    }
  }
  return {{.parts = {&condition}}};
}

Atom atom_over(std::uint32_t symbol, const std::vector<Variable>& variables) {
  Atom atom{.symbol = symbol};
  for (const Variable& variable : variables) {
    atom.terms.push_back({.is_variable = true, .index = variable.slot});
  }
  return atom;
}

}  // namespace

std::vector<Schema> schemas_of(const Task& task) {
  std::vector<Schema> schemas;
  const auto add = [&](Schema schema, const std::vector<Variable>& more_variables) {
    append(schema.variables, more_variables);
    schema.instance = atom_over(first_schema_symbol(task) + schemas.size(), schema.variables);
    schemas.push_back(std::move(schema));
  };
  for (std::uint32_t index = 0; index < task.actions.size(); ++index) {
    const Action& action = task.actions[index];
    add({.index = index,
         .effect = &action.effects.front(),
         .alternatives = alternatives_of(action.precondition),
         .adds = action.effects.front().adds},
        action.parameters);
  }
  for (std::uint32_t index = 0; index < task.actions.size(); ++index) {
    for (const Effect& effect : std::span(task.actions[index].effects).subspan(1)) {
      add({.kind = Schema::Kind::effect,
           .index = index,
           .effect = &effect,
           .variables = task.actions[index].parameters,
           .alternatives = alternatives_of(effect.condition),
           .adds = effect.adds},
          effect.variables);
    }
  }
  for (std::uint32_t index = 0; index < task.axioms.size(); ++index) {
    const Axiom& axiom = task.axioms[index];
    for (const Alternative& alternative : alternatives_of(axiom.body)) {
      add({.kind = Schema::Kind::axiom,
           .index = index,
           .variables = axiom.parameters,
           .alternatives = {{.parts = alternative.parts}},
           .adds = {atom_over(axiom.predicate, axiom.parameters)}},
          alternative.variables);
    }
  }
  return schemas;
}

}  // namespace opbench::classical::planning
