// Matches what a suite asks of a planner with what the planner offers.
#pragma once

#include "worker/protocol.hpp"

#include <opbench/adapters.hpp>
#include <opbench/request.hpp>

#include <string>

namespace opbench {

/// These throw InputError, with a suggestion, for what the adapter does not have.
const PlannerInfo& find_planner(const AdapterInfo& adapter, const std::string& name,
                                const std::string& family);
std::string bind_heuristic(const PlannerInfo& planner, const std::string& heuristic);
std::vector<std::string> bind_stages(const PlannerInfo& planner, std::vector<std::string> stages);

/// The given options, checked against their types, and the defaults of the others.
NamedTexts bind_options(const PlannerInfo& planner, const Value& given);

}  // namespace opbench
