#include "pddl.hpp"
#include "support/catch.hpp"

namespace opbench::classical {
namespace {

using test::contains;
using test::outcome;
using test::Pddl;

Pddl ferry(const std::string& metric = "") {
  return {
      "(:action sail :parameters (?a ?b) :precondition (at ?a)"
      " :effect (and (not (at ?a)) (at ?b))) (:action horn)",
      "(:objects a b c) (:init (at a)) (:goal (at c))" + metric};
}

TEST_CASE("plans are read amid logs, and in the syntax of calls") {
  const std::string plan = GENERATE(
      as<std::string>(), "(sail a, b)\n(horn)\n(sail b,c)",
      "SequentialPlan:\n    sail(a, b)\n    horn\n    sail(b, c)",
      "STEP 0.9: sail(a,b) horn()\nSTEP 0.10: sail(b,c)",
      "ff: parsing\n\nff: found legal plan as follows\nstep 0: SAIL A B\n 1: HORN\n 2: SAIL B C\n"
      " 3: REACH-GOAL\nplan cost: 3\n\ntime spent: 0.00 seconds\n   0.00 seconds total time",
      "(sail a b)\n(horn)\n(sail b c)\n(reach-goal)",
      "; Version LPG-td-1.4\n0.0002: (SAIL A B) [1.0])\n2: (SAIL B C) [1])\n0.0002: (HORN) [1])",
      "b (2.0 | 1.0)\n(G)\n; Plan found with metric 3\n0: (sail a b)\n1: (horn)\n2: (sail b "
      "c)\n(G)",
      "(G);;;; Solution Found\n; Cost: 3\n0: (sail a b)\n1: (horn)\n2: (sail b c)",
      "Found Plan:\n0: (sail a b)\n0: -----waiting---- [1.0]\n1.0: (horn)\n1.0: (sail b c)\n\n"
      "Plan-Length:4\nf(n) = 3");
  CAPTURE(plan);
  CHECK(outcome(ferry("(:metric minimize (total-time))"), plan) == "cost 3");
}

TEST_CASE("text that is not understood is never invalid") {
  const std::string plan = GENERATE(as<std::string>(), "0: no plan was found", "(sail \"a\" \"c\")",
                                    "(sail from=a to=c)", "(sail [a c])", "sail a c;\n--> done",
                                    "Solution found!\nsail a c (1)",
                                    "Found Plan:\n0: (sail a b)\n1 (sail b a)\n2: (sail a c)",
                                    "0: (sail a b)\n1: (sail b c)\n0: (horn)");
  CAPTURE(plan);
  CHECK_THROWS_AS(test::check(ferry(), plan), InputError);
}

TEST_CASE("a log is unreadable if a step's time is malformed or rounded") {
  const Pddl pddl = ferry("(:metric minimize (total-time))");
  CHECK_THAT(outcome(pddl, "Found Plan:\n0,5: (sail a b)\n1: (sail b c)"),
             contains("plan:2: expected a step"));
  CHECK_THAT(outcome(pddl, "Plan computed:\n0.0000: (sail a c) [D:1.00; C:0.10]"),
             contains("use the file that it writes"));
}

TEST_CASE("a step that is cut off is an error, also where another plan follows") {
  const std::string rest =
      GENERATE(as<std::string>(), "", "\n(G);;;; Solution Found\n0: sail a c)");
  CAPTURE(rest);
  CHECK_THAT(outcome(ferry(), "0: (sail a" + rest),
             contains("plan:1: this step's '(' is never closed"));
  CHECK_THAT(outcome(ferry(), "0: (sail a b)\n1:" + rest),
             contains("the last step number has no step"));
}

TEST_CASE("successive plans in one file are never merged") {
  const std::string separator = GENERATE(as<std::string>(), "; Plan found with metric 1\n", "\n",
                                         "; cost = 2 (unit cost)\n", "");
  CAPTURE(separator);
  const std::string longer = "0: (sail a b)\n1: (horn)\n2: (sail b c)\n";
  const std::string shorter = "0: (horn)\n1: (sail a c)\n";
  CHECK(outcome(ferry(), longer + separator + shorter) == "cost 2");
  CHECK(outcome(ferry("(:metric maximize (total-time))"), longer + separator + shorter) ==
        "cost 3");
  CHECK(test::pddl_validator(ferry())->rewrite({"plan", shorter + separator + longer}) ==
        "(horn)\n(sail a c)\n");
  CHECK_THAT(outcome(ferry(), longer + separator + "0: (sail b c)\n"), contains("plan 2 of 2: "));
  // These two are valid only together.
  CHECK_THAT(
      outcome(ferry(), "0: (sail a b)\n1: (horn)\n" + separator + "0: (horn)\n1: (sail b c)"),
      !contains("cost"));
}

TEST_CASE("an unsorted plan for soft goals is not taken for several") {
  const Pddl pddl{"(:action earn :effect (increase (x) 1))",
                  "(:init (= (x) 0)) (:goal ()) (:metric maximize (x))"};
  CHECK(outcome(pddl, "0: (earn)\n1: (earn)\n0: (earn)") == "cost 3");
  CHECK(outcome(pddl, "0: (earn)\n1: (earn)\n\n0: (earn)") == "cost 2");
}

TEST_CASE("an external validator gets the steps in the competitions' format") {
  CHECK(test::pddl_validator(ferry())->rewrite({"plan", "step 0: SAIL A C\n 1: REACH-GOAL"}) ==
        "(sail a c)\n");
  const Pddl timed{"(:durative-action work :duration (<= ?duration 5)) (:action rest)",
                   "(:goal ())"};
  CHECK(
      test::pddl_validator(timed)->rewrite({"plan", "2: rest() [1]\n1e-5: (WORK) [D:1.5; C:1]"}) ==
      "0.000010000: (work) [1.500000000]\n2.000000000: (rest)\n");
}

}  // namespace
}  // namespace opbench::classical
