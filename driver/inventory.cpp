#include "inventory.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace opbench::driver {
namespace {

struct Branch {
  std::string name;
  std::vector<const Problem*> problems = {};
  std::size_t requests = 0;
};

std::vector<Branch> branches_of(const RequestList& list) {
  std::vector<Branch> branches;
  for (const Request& request : list.requests) {
    const Problem& problem = *request.problem;
    if (problem.parts.is_null()) {
      continue;
    }
    if (branches.empty() || branches.back().name != problem.instance_group) {
      branches.push_back({problem.instance_group});
    }
    Branch& branch = branches.back();
    if (branch.problems.empty() || branch.problems.back() != &problem) {
      branch.problems.push_back(&problem);
    }
    ++branch.requests;
  }
  return branches;
}

}  // namespace

void print_inventory(const RequestList& list) {
  const std::vector<Branch> branches = branches_of(list);
  std::size_t problems = 0;
  for (const Branch& branch : branches) {
    fmt::print("\n{}: {} problems, {} requests\n", printable(branch.name), branch.problems.size(),
               branch.requests);
    problems += branch.problems.size();
    for (const Problem* problem : branch.problems) {
      fmt::print("  {}\n", printable(problem->instance));
      for (const auto& [name, part] : problem->parts.members()) {
        const std::string value = part["value"].is_null() ? "" : ": " + part["value"].plain();
        fmt::print("    {}\n",
                   printable(fmt::format("{}, from {}{}", name, part["from"].text(), value)));
      }
    }
  }
  if (problems != 0) {
    fmt::print("\n{} problems\n", problems);
  }
}

}  // namespace opbench::driver
