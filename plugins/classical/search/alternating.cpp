#include "heuristics/exploration.hpp"
#include "heuristics/landmarks.hpp"
#include "heuristics/novelty.hpp"
#include "open_list.hpp"
#include "registry.hpp"
#include "search.hpp"
#include "state_space.hpp"

#include <array>
#include <deque>

namespace opbench::classical::planning {
namespace {

class AlternatingSearch {
 public:
  AlternatingSearch(const HeuristicInputs& inputs, const RelaxedTask& relaxed, Counts& counts)
      : deadline_(inputs.deadline),
        counts_(counts),
        space_(inputs.task),
        exploration_(inputs.task, relaxed, deadline_),
        landmarks_(inputs.task, relaxed, space_.complete(space_.packed_initial(), buffer_),
                   deadline_),
        novelty_(inputs.task.basic_facts, inputs.cache_bytes),
        registry_(space_.packed_words(), words_for(landmarks_.size())) {}

  std::optional<Plan> run() {
    successor_.assign(space_.packed_initial().begin(), space_.packed_initial().end());
    StateId goal = visit(none, none);
    while (goal == none) {
      Queue* queue = next_queue();
      if (queue == nullptr) {
        return std::nullopt;
      }
      Successors& successors = queue->open.top();
      const StateId parent = successors.parent;
      const OperatorId op = operators_[successors.next++];
      if (successors.next == successors.end) {
        queue->open.pop();
      }
      generate(parent, op);
      goal = visit(parent, op);
    }
    return registry_.path_to(goal);
  }

 private:
  // A state's successors all have its priority, so one entry stands for those that are left.
  struct Successors {
    StateId parent;
    std::size_t next;
    std::size_t end;
  };

  struct Queue {
    OpenList<Successors> open;
    std::int64_t turns = 0;
  };

  enum { by_ff, by_landmarks, by_novelty, preferred_by_ff, preferred_by_landmarks, queue_count };

  // The extra turns that the preferred queues get whenever a heuristic reaches a new low.
  static constexpr int boost = 1000;

  Queue* next_queue() {
    Queue* next = nullptr;
    for (Queue& queue : queues_) {
      if (!queue.open.empty() && (next == nullptr || queue.turns < next->turns)) {
        next = &queue;
      }
    }
    if (next != nullptr) {
      ++next->turns;
    }
    return next;
  }

  void generate(StateId parent, OperatorId op) {
    ++counts_.generated;
    const State packed = registry_.state(parent);
    deadline_.spend(1 + packed.size());
    successor_.assign(packed.begin(), packed.end());
    space_.apply(op, space_.for_effects(packed, buffer_), successor_);
  }

  // Evaluates and expands successor_ if it is new. Returns its id if it is a goal, or else `none`.
  StateId visit(StateId parent, OperatorId op) {
    const auto [id, is_new] = registry_.insert(successor_, Registry::hash(successor_));
    if (!is_new) {
      return none;
    }
    Node& node = registry_.node(id);
    node = {.parent = parent, .op = op, .g = parent == none ? 0 : registry_.node(parent).g + 1};
    const State state = space_.complete(successor_, buffer_);
    if (space_.is_goal(state)) {
      return id;
    }
    ++counts_.evaluated;
    node.h = exploration_.relaxed_plan_cost(state);
    if (node.h != infinity) {
      if (parent == none) {
        std::ranges::fill(registry_.extra(id), 0);
      } else {
        std::ranges::copy(registry_.extra(parent), registry_.extra(id).begin());
      }
      expand(id, state, landmarks_.advance(state, registry_.extra(id)));
    }
    return none;
  }

  void expand(StateId id, State state, Cost landmarks) {
    ++counts_.expanded;
    const Node& node = registry_.node(id);
    if (node.h < best_ff_ || landmarks < best_landmarks_) {
      best_ff_ = std::min(best_ff_, node.h);
      best_landmarks_ = std::min(best_landmarks_, landmarks);
      queues_[preferred_by_ff].turns -= boost;
      queues_[preferred_by_landmarks].turns -= boost;
    }
    space_.find_applicable(state, applicable_);
    const auto is_preferred = [&](OperatorId op) { return exploration_.is_in_plan(op); };
    const std::size_t first = operators_.size();
    std::ranges::copy_if(applicable_, std::back_inserter(operators_), is_preferred);
    const Successors preferred{id, first, operators_.size()};
    std::ranges::remove_copy_if(applicable_, std::back_inserter(operators_), is_preferred);
    const Successors all{id, first, operators_.size()};

    const auto push = [&](int queue, Priority priority, const Successors& successors) {
      if (successors.next != successors.end) {
        queues_[queue].open.push(priority, successors);
      }
    };
    push(by_ff, {node.h, 0}, all);
    push(by_landmarks, {landmarks, 0}, all);
    push(by_novelty, {novelty_.record(successor_, landmarks), landmarks}, all);
    push(preferred_by_ff, {node.h, 0}, preferred);
    push(preferred_by_landmarks, {landmarks, 0}, preferred);
  }

  Deadline& deadline_;
  Counts& counts_;
  std::vector<Word> successor_, buffer_;
  StateSpace space_;
  Exploration exploration_;
  Landmarks landmarks_;
  Novelty novelty_;
  Registry registry_;
  std::array<Queue, queue_count> queues_;
  std::deque<OperatorId> operators_;  // of each expanded state, the preferred ones first
  std::vector<OperatorId> applicable_;
  Cost best_ff_ = infinity;
  Cost best_landmarks_ = infinity;
};

}  // namespace

std::optional<Plan> alternating_search(const HeuristicInputs& inputs, Counts& counts) {
  return AlternatingSearch(inputs, relax(inputs.task), counts).run();
}

}  // namespace opbench::classical::planning
