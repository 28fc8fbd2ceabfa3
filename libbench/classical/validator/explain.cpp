#include "explain.hpp"

#include <fmt/core.h>

namespace opbench::classical {
namespace {

using Kind = Condition::Kind;

// What each slot is called: by its object, or within its quantifier by its variable.
using SlotNames = std::vector<std::string_view>;

std::string write_literal(const Task& task, const Condition& literal, const SlotNames& names) {
  std::string text = "(";
  text += literal.kind == Kind::equality ? "=" : task.predicate_names[literal.atom.symbol];
  for (const Term& term : literal.atom.terms) {
    text += ' ';
    text += term.is_variable ? names[term.index] : task.object_names[term.index];
  }
  return literal.negated ? fmt::format("(not {}))", text) : text + ')';
}

std::string write(const Task& task, const Condition& condition, SlotNames& names) {
  if (condition.is_literal()) {
    return write_literal(task, condition, names);
  }
  std::string text = condition.kind == Kind::conjunction ? "(and" : "(or";
  if (condition.kind == Kind::forall || condition.kind == Kind::exists) {
    std::string variables;
    for (const Variable& variable : condition.variables) {
      names[variable.slot] = variable.name;
      variables += fmt::format(" {} - {}", variable.name, task.type_names[variable.type]);
    }
    text = fmt::format("({} ({})", condition.kind == Kind::forall ? "forall" : "exists",
                       trim(variables));
  }
  constexpr std::size_t long_enough = 300;
  for (const Condition& part : condition.parts) {
    if (text.size() > long_enough) {
      return text + " ...)";
    }
    text += ' ';
    text += write(task, part, names);
  }
  return text + ')';
}

}  // namespace

std::string failing_part(const Task& task, State& state, const Condition& condition,
                         Binding& binding) {
  if (condition.kind == Kind::conjunction || condition.kind == Kind::forall) {
    for (const Condition& part : condition.parts) {
      if (state.any_binding(condition.variables, part, false, binding,
                            [&] { return !state.holds(part, binding); })) {
        return failing_part(task, state, part, binding);
      }
    }
  }
  SlotNames names;
  for (const ObjectId object : binding) {
    names.push_back(object == none ? std::string_view() : task.object_names[object]);
  }
  return write(task, condition, names);
}

}  // namespace opbench::classical
