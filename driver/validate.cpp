#include "command.hpp"

#include <opbench/family.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace opbench::driver {
namespace {

Problem problem_from(const Arguments& arguments, const Family& family) {
  const ProblemInputs inputs = family.inputs();
  if (arguments.operands.size() != inputs.files.size() + 2) {
    throw InputError(fmt::format("usage: opbench validate {} <{}> <solution>", family.name(),
                                 fmt::join(inputs.files, "> <")));
  }
  Problem problem{.family = family.name()};
  for (std::size_t i = 0; i < inputs.files.size(); ++i) {
    problem.files.push_back({.role = inputs.files[i], .path = arguments.operands[i + 1]});
  }
  for (const auto& [name, values] : arguments.options) {
    if (std::ranges::find(inputs.parameters, name) != inputs.parameters.end()) {
      problem.parameters.set(name, arguments.natural(name).value());
    } else if (std::ranges::find(inputs.texts, name) != inputs.texts.end()) {
      problem.parameters.set(name, fmt::format("{}", fmt::join(values, ",")));
    } else if (name != "json") {
      throw InputError(fmt::format("--{} does not apply to {} problems", name, family.name()));
    }
  }
  return problem;
}

void print_json(const Verdict& verdict) {
  Value result = Value::Object{{"valid", verdict.valid},
                               {"cost", verdict.valid ? Value(verdict.cost) : Value()},
                               {"reason", verdict.reason}};
  for (const auto& [name, measure] : verdict.measures.members()) {
    result.set(name, measure);
  }
  if (!verdict.fault.is_null()) {
    result.set("fault", verdict.fault);
  }
  fmt::print("{}\n", result.json());
}

void print_text(const Verdict& verdict) {
  std::string line =
      verdict.valid ? "valid: cost " + Value(verdict.cost).json() : "invalid: " + verdict.reason;
  for (const auto& [name, measure] : verdict.measures.members()) {
    line += fmt::format("{} {} {}", verdict.valid ? "," : ";", name, measure.json());
  }
  fmt::print("{}\n", printable(line));
}

int validate(const Arguments& arguments) {
  const auto family = load_family(arguments.operands.front());
  const auto validator = family->validator(problem_from(arguments, *family));
  const Verdict verdict = validator->check(Text::read(arguments.operands.back()));
  (arguments.has("json") ? print_json : print_text)(verdict);
  return verdict.valid ? done : check_failed;
}

}  // namespace

Command validate_command() {
  return {
      .name = "validate",
      .operands = "FAMILY FILE...",
      .min_operands = 1,
      .max_operands = 16,
      .summary =
          "Check one solution\n"
          "  validate classical DOMAIN PROBLEM PLAN\n"
          "  validate mapf MAP SCEN PATHS [--agents N]\n"
          "  validate motion URDF SRDF SCENE REQUEST PATH [--group NAME] [--step RAD] ...\n"
          "Exits 0 if it is valid, 1 if it is not, and 2 if a file cannot be read.",
      .example = "opbench validate mapf den312d.map den312d-random-1.scen paths.txt --agents 20",
      .options = {{"agents", "N", "mapf: the number of agents (default: the solution's)"},
                  {"group", "NAME", "motion: the planning group (default: the request's)"},
                  {"step", "RAD", "motion: the checking step (default and most: 0.005)"},
                  {"allow", "A:B", "motion: two links or objects that may touch; repeatable"},
                  {"packages", "NAME=DIR", "motion: the folder of package://NAME; repeatable"},
                  {"limits", "FILE", "motion: MoveIt's joint_limits.yaml"},
                  json_option},
      .execute = validate};
}

}  // namespace opbench::driver
