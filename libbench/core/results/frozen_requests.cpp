#include "results/stored_sweep.hpp"
#include "suite/identity.hpp"

#include <opbench/suite.hpp>
#include <opbench/text.hpp>

#include <algorithm>
#include <set>

namespace opbench {
namespace {

Problem frozen(Problem problem, const std::filesystem::path& sweep) {
  for (ProblemFile& file : problem.files) {
    if (file.keep) {
      file.generated = read_bytes(sweep / file.stored_path());
    }
  }
  return problem;
}

Contender changed(Contender contender, const Value& options) {
  for (const auto& [name, value] : options.members()) {
    contender.configuration.options.set(name, value);
  }
  contender.configuration.options = contender.configuration.options.sorted();
  return contender;
}

}  // namespace

RequestList frozen_requests(const std::filesystem::path& sweep, const RerunOptions& changes) {
  const RequestList stored = read_sweep(sweep).list;
  RequestList list{stored.suite, {}, stored.left_out};
  std::map<const Problem*, std::shared_ptr<const Problem>> problems;
  std::map<const Contender*, std::shared_ptr<const Contender>> contenders;
  std::set<std::string> planners;
  std::set<std::string> ids;
  for (Request request : stored.requests) {
    const std::string& planner = *planners.insert(request.contender->configuration.planner).first;
    if (!changes.planners.empty() && std::ranges::count(changes.planners, planner) == 0) {
      continue;
    }
    auto& problem = problems[request.problem.get()];
    if (!problem) {
      problem = std::make_shared<const Problem>(frozen(*request.problem, sweep));
    }
    auto& contender = contenders[request.contender.get()];
    if (!contender) {
      contender = std::make_shared<const Contender>(changed(*request.contender, changes.options));
    }
    request.problem = problem;
    request.contender = contender;
    request.run_id = run_id(*problem, contender_hash(*contender), request.seed, request.repetition);
    // Configurations that differed only in a changed option are now one.
    if (ids.insert(request.run_id).second) {
      list.requests.push_back(std::move(request));
    }
  }
  for (const std::string& planner : changes.planners) {
    if (!planners.contains(planner)) {
      throw InputError(sweep, 0,
                       "has no planner " + quote(planner) +
                           suggest(planner, {planners.begin(), planners.end()}));
    }
  }
  return list;
}

}  // namespace opbench
