#include "suite/identity.hpp"

#include "data/hash.hpp"

#include <fmt/core.h>

namespace opbench {

std::string problem_hash(const Problem& problem) {
  Value files;
  for (const ProblemFile& file : problem.files) {
    files.set(file.role, file.hash);
  }
  return hash_bytes(Value(Value::Array{problem.family, files, problem.parameters}).sorted().json());
}

std::string contender_hash(const Contender& contender) {
  const Configuration& chosen = contender.configuration;
  Value::Array parts{chosen.adapter,
                     chosen.planner,
                     chosen.heuristic,
                     chosen.variant,
                     chosen.options,
                     contender.budget.timeout_s,
                     contender.budget.memory_limit_mb};
  parts.insert(parts.end(), chosen.stages.begin(), chosen.stages.end());
  return hash_bytes(Value(std::move(parts)).sorted().json());
}

std::string run_id(const Problem& problem, const std::string& contender_hash, std::uint64_t seed,
                   std::uint32_t repetition) {
  constexpr std::size_t digits = 16;
  // Two generators that happen to draw the same problem are still two instances.
  const std::string drawn_by = problem.generator.is_null() ? "" : problem.generator.sorted().json();
  return hash_bytes(
             fmt::format("{}{} {} {} {}", problem.hash, drawn_by, contender_hash, seed, repetition))
      .substr(0, digits);
}

std::string requests_hash(const std::vector<Request>& requests) {
  std::string ids;
  for (const Request& request : requests) {
    ids += request.run_id;
  }
  return hash_bytes(ids);
}

}  // namespace opbench
