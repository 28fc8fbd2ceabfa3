#include "random_task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

namespace opbench::test {
namespace {

using State = RandomTask::State;
using Language = RandomTask::Language;
using Binding = std::array<unsigned, 12>;

// The objects are a, b and c, and a type is a mask of them.
struct Type {
  const char* name;
  unsigned members;
};
constexpr std::array<Type, 5> types{
    {{"object", 7}, {"left", 3}, {"right", 6}, {"both", 2}, {"(either both last)", 6}}};

enum Predicate : unsigned { flag, on, mark, link, fixed, near, far };
constexpr std::array<const char*, 7> names{"flag", "on", "mark", "link", "fixed", "near", "far"};
constexpr std::array<unsigned, 7> arities{0, 1, 1, 2, 2, 1, 1};

State bit(unsigned predicate, unsigned first, unsigned second) {
  return State{1} << (predicate * 9 + first * 3 + second);
}

template <class Result>
struct Piece {
  std::string text;
  std::function<Result(State, Binding)> value;
};
using Formula = Piece<bool>;

struct Changes {
  State added = 0;
  State deleted = 0;
};

std::vector<unsigned> members(const Type& type) {
  std::vector<unsigned> objects = {0, 1, 2};
  std::erase_if(objects, [&](unsigned object) { return (type.members >> object & 1U) == 0; });
  return objects;
}

// `scope` is the number of variables, ?v0 and up, that a piece may use.
class Generator {
 public:
  Generator(std::uint32_t seed, Language language) : random_(seed), language_(language) {}

  unsigned below(std::size_t count) { return random_() % count; }
  const Type& type() { return types[below(2) == 0 ? 0 : below(types.size())]; }

  // Predicates below `negatable` may be negated, and those below `usable` may occur.
  Formula formula(unsigned scope, int depth, unsigned negatable, unsigned usable) {
    const unsigned kind = depth == 0 || language_ == Language::strips ? 0 : below(9);
    if (kind < 3) {
      return literal(scope, negatable, usable);
    }
    if (kind == 3) {
      const Formula inner = formula(scope, depth - 1, negatable, negatable);
      return {"(not " + inner.text + ")", [=](State s, Binding b) { return !inner.value(s, b); }};
    }
    if (kind < 7) {
      const Formula left = formula(scope, depth - 1, negatable, kind == 6 ? negatable : usable);
      const Formula right = formula(scope, depth - 1, negatable, usable);
      return junction(std::array{"and", "or", "imply"}[kind - 4], left, right);
    }
    const Type range = type();
    const Formula body = formula(scope + 1, depth - 1, negatable, usable);
    return {fmt::format("({} (?v{} - {}) {})", kind == 7 ? "forall" : "exists", scope, range.name,
                        body.text),
            [=, objects = members(range)](State state, Binding binding) {
              const auto holds = [&](unsigned object) {
                binding[scope] = object;
                return body.value(state, binding);
              };
              return kind == 7 ? std::ranges::all_of(objects, holds)
                               : std::ranges::any_of(objects, holds);
            }};
  }

  Formula condition(unsigned scope, int depth) {
    const unsigned predicates = language_ == Language::full ? far + 1 : fixed + 1;
    return formula(scope, depth, predicates, predicates);
  }

  static Formula junction(const std::string& word, const Formula& left, const Formula& right) {
    return {fmt::format("({} {} {})", word, left.text, right.text),
            [=, is_and = word == "and", is_or = word == "or"](State s, Binding b) {
              const bool first = left.value(s, b);
              return is_and ? first && right.value(s, b) : first == is_or || right.value(s, b);
            }};
  }

  Piece<Changes> effect(unsigned scope, int depth) {
    const unsigned kind = depth == 0 ? 0 : below(5);
    if (kind == 0) {
      const Piece<State> changed = atom(below(12) == 0 ? link : below(link), scope);
      const bool adds = below(5) < 3;
      return {adds ? changed.text : "(not " + changed.text + ")", [=](State s, Binding b) {
                return adds ? Changes{changed.value(s, b), 0} : Changes{0, changed.value(s, b)};
              }};
    }
    if (kind == 1) {
      return quantified(scope, depth);
    }
    const Piece<Changes> first = effect(scope, depth - 1);
    if (kind == 2 && language_ == Language::full) {
      const Formula when = condition(scope, 1);
      return {fmt::format("(when {} {})", when.text, first.text),
              [=](State s, Binding b) { return when.value(s, b) ? first.value(s, b) : Changes(); }};
    }
    const Piece<Changes> second = effect(scope, depth - 1);
    return {fmt::format("(and {} {})", first.text, second.text),
            [=](State s, Binding b) { return merge(first.value(s, b), second.value(s, b)); }};
  }

 private:
  static Changes merge(Changes left, Changes right) {
    return {left.added | right.added, left.deleted | right.deleted};
  }

  Piece<Changes> quantified(unsigned scope, int depth) {
    const Type range = type();
    const Piece<Changes> body = effect(scope + 1, depth - 1);
    return {fmt::format("(forall (?v{} - {}) {})", scope, range.name, body.text),
            [=, objects = members(range)](State state, Binding binding) {
              Changes all;
              for (const unsigned object : objects) {
                binding[scope] = object;
                all = merge(all, body.value(state, binding));
              }
              return all;
            }};
  }

  Piece<unsigned> term(unsigned scope) {
    if (scope > 0 && below(5) > 0) {
      const unsigned variable = below(scope);
      return {fmt::format(" ?v{}", variable), [=](State, Binding b) { return b[variable]; }};
    }
    const unsigned object = below(3);
    return {fmt::format(" {}", "abc"[object]), [=](State, Binding) { return object; }};
  }

  Piece<State> atom(unsigned predicate, unsigned scope) {
    const Piece<unsigned> absent{"", [](State, Binding) { return 0; }};
    const Piece<unsigned> first = arities[predicate] > 0 ? term(scope) : absent;
    const Piece<unsigned> second = arities[predicate] > 1 ? term(scope) : absent;
    return {
        fmt::format("({}{}{})", names[predicate], first.text, second.text),
        [=](State s, Binding b) { return bit(predicate, first.value(s, b), second.value(s, b)); }};
  }

  Formula literal(unsigned scope, unsigned negatable, unsigned usable) {
    const unsigned predicate = below(3) == 0 ? 1 + below(2) : below(usable);
    Formula positive;
    if (scope > 0 && below(10) == 0) {
      const Piece<unsigned> left = term(scope);
      const Piece<unsigned> right = term(scope);
      positive = {fmt::format("(={}{})", left.text, right.text),
                  [=](State s, Binding b) { return left.value(s, b) == right.value(s, b); }};
    } else {
      const Piece<State> tested = atom(predicate, scope);
      positive = {tested.text, [=](State s, Binding b) { return (s & tested.value(s, b)) != 0; }};
    }
    if (predicate >= negatable || below(3) > 0) {
      return positive;
    }
    return {"(not " + positive.text + ")",
            [=](State s, Binding b) { return !positive.value(s, b); }};
  }

  std::mt19937 random_;
  Language language_;
};

using Derive = std::function<State(State)>;

// `near` may use itself, and `far` may use itself and negate `near`.
Derive add_axioms(RandomTask& task, Generator& generator) {
  std::vector<std::pair<unsigned, Formula>> axioms;
  for (const unsigned predicate : {near, near, far, far}) {
    axioms.emplace_back(predicate, generator.formula(1, 2, predicate, predicate + 1));
    task.domain +=
        fmt::format("(:derived ({} ?v0) {})\n", names[predicate], axioms.back().second.text);
  }
  return [=](State state) {
    for (const unsigned stratum : {near, far}) {
      for (State before = ~state; before != state;) {
        before = state;
        for (const auto& [predicate, body] : axioms) {
          for (unsigned object = 0; object < 3 && predicate == stratum; ++object) {
            state |= body.value(state, {object}) ? bit(predicate, object, 0) : 0;
          }
        }
      }
    }
    return state;
  };
}

void add_action(RandomTask& task, Generator& generator, const std::string& name,
                const Derive& derive, bool has_metric) {
  const Type first = generator.type();
  const Type second = generator.type();
  const Formula one = generator.condition(2, 2);
  const Formula precondition = Generator::junction("and", one, generator.condition(2, 1));
  const Piece<Changes> effect = generator.effect(2, 2);
  const double cost = 0.5 * generator.below(5);
  const bool pays_toll = generator.below(3) == 0;
  task.domain += fmt::format(
      "(:action {} :parameters (?v0 - {} ?v1 - {})\n :precondition {}\n"
      " :effect (and {} (increase (total-cost) {}) {}))\n",
      name, first.name, second.name, precondition.text, effect.text, cost,
      pays_toll ? "(increase (total-cost) (toll ?v1))" : "");
  for (const unsigned x : members(first)) {
    for (const unsigned y : members(second)) {
      const auto apply = [=](State state) -> std::optional<State> {
        const State complete = derive(state);
        if (!precondition.value(complete, {x, y})) {
          return std::nullopt;
        }
        const Changes changes = effect.value(complete, {x, y});
        return (state & ~changes.deleted) | changes.added;
      };
      task.steps.push_back({fmt::format("({} {} {})\n", name, "abc"[x], "abc"[y]), apply,
                            has_metric ? cost + (pays_toll ? 3 * y : 0) : 1});
    }
  }
}

std::string add_initial_state(RandomTask& task, Generator& generator) {
  std::string text;
  for (unsigned predicate = flag; predicate <= fixed; ++predicate) {
    const unsigned arity = arities[predicate];
    for (unsigned pair = 0; pair < 9; pair += arity == 2 ? 1 : 9 - 6 * arity) {
      if (generator.below(5) < 2) {
        task.initial |= bit(predicate, pair / 3, pair % 3);
        const std::string objects = fmt::format(" {} {}", "abc"[pair / 3], "abc"[pair % 3]);
        text += fmt::format(" ({}{})", names[predicate], objects.substr(0, std::size_t{2} * arity));
      }
    }
  }
  return text;
}

// Most of its parts are what a random walk has changed, so that it is far away yet reachable.
Formula draw_goal(const RandomTask& task, Generator& generator, const Derive& derive) {
  State end = task.initial;
  for (int tries = 0; tries < 60; ++tries) {
    end = task.steps[generator.below(task.steps.size())].apply(end).value_or(end);
  }
  Formula goal = generator.below(3) == 0 ? generator.condition(0, 2)
                                         : Formula{"(and)", [](State, Binding) { return true; }};
  for (int tries = 0; tries < 30; ++tries) {
    const Formula part = generator.condition(0, tries % 3);
    if (part.value(derive(end), {}) && (tries < 4 || !part.value(derive(task.initial), {}))) {
      goal = Generator::junction("and", goal, part);
    }
  }
  return goal;
}

}  // namespace

RandomTask::RandomTask(std::uint32_t seed, Language language) {
  Generator generator(seed, language);
  domain =
      "(define (domain random) (:types both - left both last - right)\n"
      "(:constants a - left b - both c - last) (:functions (total-cost) (toll ?x))\n"
      "(:predicates (flag) (on ?x) (mark ?x) (link ?x ?y) (fixed ?x ?y) (near ?x) (far ?x))\n";
  const Derive derive = language == Language::full ? add_axioms(*this, generator) : std::identity();
  const bool has_metric = generator.below(2) == 0;
  for (unsigned action = 0; action < 5; ++action) {
    add_action(*this, generator, fmt::format("act{}", action), derive, has_metric);
  }
  domain += ")\n";
  const std::string facts = add_initial_state(*this, generator);
  const Formula goal = draw_goal(*this, generator, derive);
  is_goal = [=](State state) { return goal.value(derive(state), {}); };
  problem = fmt::format(
      "(define (problem random) (:domain random)\n"
      "(:init (= (toll a) 0) (= (toll b) 3) (= (toll c) 6){})\n(:goal (and {})) {})\n",
      facts, goal.text, has_metric ? "(:metric minimize (total-cost))" : "");
}

RandomTask::Optimum RandomTask::optimum(bool count_steps) const {
  constexpr std::size_t most_states = 300;
  std::set<std::pair<double, State>> open = {{0, initial}};
  std::set<State> closed;
  while (!open.empty() && closed.size() < most_states) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!closed.insert(state).second) {
      continue;
    }
    if (is_goal(state)) {
      return {.cost = cost};
    }
    for (const Step& step : steps) {
      if (const auto next = step.apply(state)) {
        open.emplace(cost + (count_steps ? 1 : step.cost), *next);
      }
    }
  }
  return {.is_known = open.empty()};
}

}  // namespace opbench::test
