#include "scp_heuristic.hpp"

namespace opbench::classical::planning {
namespace {

constexpr std::size_t most_samples = 256;

}  // namespace

ScpHeuristic::ScpHeuristic(const FiniteDomainTask& task, const HeuristicInputs& inputs,
                           std::uint64_t seed)
    : task_(task),
      deadline_(inputs.deadline),
      most_arcs_(inputs.cache_bytes / 128),
      random_(seed),
      projector_(task),
      systematic_(task, projector_, inputs.cache_bytes / 2),
      refinement_(task, projector_, random_),
      partitionings_(task, 2 * inputs.cache_bytes, random_),
      tables_(std::in_place, task, partitionings_),
      samples_{task.initial} {}

Cost ScpHeuristic::expand(StateId /*id*/, State state) {
  // Reservoir sampling, in which the samples of the last round make way first.
  const std::uint64_t slot =
      expansions_ < most_samples ? expansions_ : random_() % (expansions_ + 1);
  ++expansions_;
  if (slot < most_samples) {
    samples_.resize(std::max<std::size_t>(samples_.size(), slot + 1));
    samples_[slot] = task_.values(state);
  }
  return tables_->set_base(state);
}

Cost ScpHeuristic::evaluate_successor(OperatorId /*op*/, StateId /*id*/, State state) {
  deadline_.spend(partitionings_.projections());
  return tables_->evaluate(state);
}

void ScpHeuristic::improve(double seconds) {
  expansions_ = 0;
  std::ranges::shuffle(samples_, random_);
  // Each pass starts with the full costs, so the second finds patterns that the first had to skip.
  select_systematically(seconds / 8);
  select_systematically(seconds / 8);
  refine_patterns(seconds / 4);
  deadline_.allow(seconds / 2,
                  [&](Deadline& deadline) { partitionings_.diversify(samples_, deadline); });
  partitionings_.drop_unused();
  tables_.emplace(task_, partitionings_);
}

void ScpHeuristic::select_systematically(double seconds) {
  if (partitionings_.is_full()) {
    return;
  }
  const auto add = [&](SharedProjection projection) {
    partitionings_.add(std::move(projection), deadline_);
  };
  deadline_.allow(seconds,
                  [&](Deadline& deadline) { systematic_.select(add, samples_, deadline); });
}

void ScpHeuristic::refine_patterns(double seconds) {
  // A round has time for a few projections of this size, and the memory holds a dozen or so.
  constexpr double arcs_per_second = 4e6;
  const std::size_t most_arcs =
      std::min(static_cast<std::size_t>(arcs_per_second * seconds), most_arcs_);
  const Stopwatch watch;
  for (const Values& sample : samples_) {
    if (watch.seconds() >= seconds || partitionings_.is_full()) {
      return;
    }
    SharedProjection projection;
    deadline_.allow(seconds - watch.seconds(), [&](Deadline& deadline) {
      refinement_.refine(sample, most_arcs, projection, deadline);
    });
    if (projection) {
      partitionings_.add(std::move(projection), deadline_);
    }
  }
}

}  // namespace opbench::classical::planning
