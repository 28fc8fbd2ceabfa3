#include "landmarks.hpp"

#include <deque>
#include <utility>

namespace opbench::classical::planning {
namespace {

// A proposition's label holds the literals that every relaxed plan for it makes true. Labels flow
// through the rules until they stop shrinking (Zhu and Givan, 2003).
class Labels {
 public:
  Labels(const HeuristicInputs& inputs, const RelaxedTask& relaxed, State initial)
      : relaxed_(relaxed),
        deadline_(inputs.deadline),
        room_(inputs.cache_bytes / sizeof(Proposition)),
        labels_(relaxed.propositions()),
        is_reached_(relaxed.propositions()),
        is_queued_(relaxed.propositions()),
        stamps_(relaxed.propositions()) {
    TruePropositions(inputs.task, relaxed).for_each(initial, [&](Proposition p) { narrow(p); });
    const auto triggered = relaxed.rules.conditions.inverse(relaxed.propositions());
    for (; !queue_.empty(); queue_.pop_front()) {
      is_queued_[queue_.front()] = false;
      for (const std::uint32_t rule : triggered[queue_.front()]) {
        if (unite(rule)) {
          for (const Proposition effect : relaxed.rules.effects[rule]) {
            narrow(effect);
          }
        }
      }
    }
  }

  const std::vector<Proposition>& operator[](Proposition p) const { return labels_[p]; }

  // Can the rule be the first to make the proposition true?
  bool is_first_achiever(std::uint32_t rule, Proposition proposition) {
    return unite(rule) && stamps_[proposition] != stamp_;
  }

 private:
  // Gathers the labels of a rule's conditions, if all are reached.
  bool unite(std::uint32_t rule) {
    const auto conditions = relaxed_.rules.conditions[rule];
    deadline_.spend(conditions.size());
    if (!std::ranges::all_of(conditions, [&](Proposition p) { return is_reached_[p]; })) {
      return false;
    }
    ++stamp_;
    union_.clear();
    for (const Proposition condition : conditions) {
      deadline_.spend(labels_[condition].size());
      std::ranges::copy_if(labels_[condition], std::back_inserter(union_), [&](Proposition p) {
        return std::exchange(stamps_[p], stamp_) != stamp_;
      });
    }
    return true;
  }

  void narrow(Proposition proposition) {
    std::vector<Proposition>& label = labels_[proposition];
    const auto is_avoidable = [&](Proposition p) {
      return p != proposition && stamps_[p] != stamp_;
    };
    if (!is_reached_[proposition]) {
      is_reached_[proposition] = true;
      // Labels grow with the square of a chain's length. One that is cut short only loses
      // landmarks.
      if (union_.size() <= room_ || proposition == relaxed_.goal) {
        label.reserve(union_.size() + 1);
        label = union_;
        room_ -= std::min(room_, union_.size());
      }
      if (relaxed_.literals[proposition] != none) {
        label.push_back(proposition);
      }
    } else if (std::erase_if(label, is_avoidable) == 0) {
      return;
    }
    if (!is_queued_[proposition]) {
      is_queued_[proposition] = true;
      queue_.push_back(proposition);
    }
  }

  const RelaxedTask& relaxed_;
  Deadline& deadline_;
  std::size_t room_;
  std::vector<std::vector<Proposition>> labels_;
  std::vector<bool> is_reached_, is_queued_;
  std::deque<Proposition> queue_;
  std::vector<Proposition> union_;
  std::vector<std::uint64_t> stamps_;  // stamp_ marks the members of union_
  std::uint64_t stamp_ = 0;
};

}  // namespace

Landmarks::Landmarks(const HeuristicInputs& inputs, const RelaxedTask& relaxed, State initial) {
  Labels labels(inputs, relaxed, initial);
  const std::vector<Proposition>& found = labels[relaxed.goal];
  std::vector<std::uint32_t> landmark_of(relaxed.propositions(), none);
  goals_.resize(words_for(found.size()));
  true_ = required_ = goals_;
  for (const Proposition proposition : found) {
    landmark_of[proposition] = literals_.size();
    literals_.push_back(relaxed.literals[proposition]);
    if (std::ranges::binary_search(inputs.task.goal, literals_.back())) {
      set(goals_, landmark_of[proposition]);
    }
  }
  const auto achievers = relaxed.rules.effects.inverse(relaxed.propositions());
  for (const Proposition proposition : found) {
    std::vector<Proposition> shared;
    bool is_first = true;
    for (const std::uint32_t rule : achievers[proposition]) {
      if (labels.is_first_achiever(rule, proposition)) {
        const auto conditions = relaxed.rules.conditions[rule];
        if (std::exchange(is_first, false)) {
          shared.assign(conditions.begin(), conditions.end());
        } else {
          std::erase_if(shared,
                        [&](Proposition p) { return std::ranges::count(conditions, p) == 0; });
        }
      }
    }
    for (const Proposition condition : shared) {
      if (landmark_of[condition] != none) {
        needs_.push(landmark_of[condition]);
      }
    }
    needs_.close();
  }
}

Cost Landmarks::advance(State state, std::span<Word> reached) {
  std::ranges::fill(true_, 0);
  required_ = goals_;
  for (std::uint32_t landmark = 0; landmark < literals_.size(); ++landmark) {
    if (holds(state, literals_[landmark])) {
      set(true_, landmark);
      set(reached, landmark);
    } else if (!has(reached, landmark)) {
      set(required_, landmark);
      for (const std::uint32_t needed : needs_[landmark]) {
        set(required_, needed);
      }
    }
  }
  Cost count = 0;
  for (std::size_t word = 0; word < true_.size(); ++word) {
    count += std::popcount(required_[word] & ~true_[word]);
  }
  return count;
}

}  // namespace opbench::classical::planning
