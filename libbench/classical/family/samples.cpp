#include "family/samples.hpp"

#include <fmt/core.h>

namespace opbench::classical {
namespace {

constexpr const char* roads = R"((define (domain roads)
  (:requirements :strips :action-costs)
  (:predicates (at ?place) (road ?from ?to) (ferry ?from ?to))
  (:functions (total-cost) - number)
  (:action sail :parameters (?from ?to) :precondition (and (at ?from) (ferry ?from ?to))
    :effect (and (at ?to) (not (at ?from)) (increase (total-cost) 10)))
  (:action drive :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to))
    :effect (and (at ?to) (not (at ?from)) (increase (total-cost) 1))))
)";

// Lamps only change in pairs, so an odd number never lights, although any one of them can.
constexpr const char* lamps = R"((define (domain lamps)
  (:requirements :strips)
  (:predicates (on ?lamp) (off ?lamp) (next ?a ?b))
  (:action light :parameters (?a ?b) :precondition (and (next ?a ?b) (off ?a) (off ?b))
    :effect (and (on ?a) (on ?b) (not (off ?a)) (not (off ?b))))
  (:action shift :parameters (?a ?b) :precondition (and (next ?a ?b) (on ?a) (off ?b))
    :effect (and (off ?a) (on ?b) (not (on ?a)) (not (off ?b)))))
)";

Problem task(std::string name, const char* domain, std::string problem) {
  return {.instance = std::move(name),
          .files = {{.role = "domain", .path = "domain.pddl", .generated = domain},
                    {.role = "problem", .path = "problem.pddl", .generated = std::move(problem)}}};
}

Problem row_of_lamps(int count) {
  std::string objects;
  std::string start;
  std::string goal;
  for (int i = 0; i < count; ++i) {
    objects += fmt::format(" l{}", i);
    start += fmt::format(" (off l{0}) (next l{0} l{1})", i, (i + 1) % count);
    goal += fmt::format(" (on l{})", i);
  }
  return task(
      fmt::format("a ring of {} lamps that light in pairs", count), lamps,
      fmt::format(
          "(define (problem ring) (:domain lamps) (:objects{})\n(:init{})\n(:goal (and{})))\n",
          objects, start, goal));
}

}  // namespace

Samples make_samples() {
  return {.easy = row_of_lamps(4),
          .tempting = task(
              "three cheap roads beside one dear ferry", roads,
              "(define (problem trip) (:domain roads) (:objects a b c d)\n"
              "(:init (at a) (ferry a d) (road a b) (road b c) (road c d) (= (total-cost) 0))\n"
              "(:goal (at d)) (:metric minimize (total-cost)))\n"),
          .tempting_optimum = 3,
          .unsolvable = row_of_lamps(3),
          .endless = row_of_lamps(61)};
}

}  // namespace opbench::classical
