#include "heuristics/landmarks.hpp"
#include "heuristics/novelty.hpp"
#include "heuristics/relaxed_plan.hpp"
#include "lookahead.hpp"
#include "open_list.hpp"
#include "registry.hpp"
#include "search.hpp"
#include "state_space.hpp"

#include <array>
#include <deque>
#include <utility>

namespace opbench::classical::planning {
namespace {

// What the searches of one task have in common.
struct Tools {
  explicit Tools(const HeuristicInputs& inputs)
      : relaxed(relax(inputs.task, inputs.deadline)),
        space(inputs.task, inputs.deadline),
        sweep(inputs.task, relaxed, Combine::sum, inputs.deadline),
        relaxed_plan(inputs.task),
        landmarks(inputs, relaxed, space.complete(space.packed_initial(), buffer)),
        lookahead(inputs.task, relaxed, space, inputs.deadline) {}

  std::vector<Word> buffer;
  RelaxedTask relaxed;
  StateSpace space;
  Sweep sweep;
  RelaxedPlan relaxed_plan;
  Landmarks landmarks;
  Lookahead lookahead;
};

// A bold search follows each relaxed plan as far as it goes. That is far quicker in roomy tasks,
// but runs deep into dead ends in tight ones, where a careful search gets through.
enum class Style { careful, bold };

class AlternatingSearch {
 public:
  AlternatingSearch(const HeuristicInputs& inputs, Tools& tools, Style style, Counts& counts)
      : deadline_(inputs.deadline),
        tools_(tools),
        style_(style),
        counts_(counts),
        novelty_(inputs.task.basic_facts, inputs.cache_bytes / 2),
        registry_(tools.space.packed_words(), words_for(tools.landmarks.size())),
        packed_(tools.space.packed_initial().begin(), tools.space.packed_initial().end()) {
    next_ = arrive(none, none);
  }

  // Evaluates one more state. Returns false when the search is over.
  bool step() {
    while (next_ == none || registry_.node(next_).h != unevaluated) {
      Queue* queue = next_queue();
      if (queue == nullptr) {
        return false;
      }
      Successors& successors = queue->open.top();
      next_ = generate(successors.parent, operators_[successors.next]);
      if (++successors.next == successors.end) {
        queue->open.pop();
      }
    }
    const StateId id = std::exchange(next_, none);
    const State state = tools_.space.complete(registry_.state(id), tools_.buffer);
    if (tools_.space.is_goal(state)) {
      plan = registry_.path_to(id);
      return false;
    }
    ++counts_.evaluated;
    tools_.sweep.run(state);
    registry_.node(id).h = tools_.relaxed_plan.extract(tools_.sweep);
    if (registry_.node(id).h != infinity) {
      expand(id, state);
      next_ = style_ == Style::bold ? look_ahead(id) : none;
    }
    return true;
  }

  std::optional<Plan> plan;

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
  static constexpr Cost unevaluated = -1;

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

  StateId generate(StateId parent, OperatorId op) {
    ++counts_.generated;
    const State packed = registry_.state(parent);
    deadline_.spend(1 + packed.size());
    packed_.assign(packed.begin(), packed.end());
    tools_.space.apply(op, tools_.space.for_effects(packed, tools_.buffer), packed_);
    return arrive(parent, op);
  }

  // Registers packed_. A new state starts with the landmarks that its parent has reached.
  StateId arrive(StateId parent, OperatorId op) {
    const auto [id, is_new] = registry_.insert(packed_, Registry::hash(packed_));
    if (is_new) {
      registry_.node(id) = {.parent = parent, .op = op, .h = unevaluated};
      if (parent == none) {
        std::ranges::fill(registry_.extra(id), 0);
      } else {
        std::ranges::copy(registry_.extra(parent), registry_.extra(id).begin());
      }
    }
    return id;
  }

  // The states on the way stay unevaluated until the queues come to them.
  StateId look_ahead(StateId id) {
    tools_.lookahead.start(tools_.relaxed_plan.steps());
    while (true) {
      const State state = tools_.space.complete(registry_.state(id), tools_.buffer);
      const OperatorId op = tools_.space.is_goal(state) ? none : tools_.lookahead.next(state);
      if (op == none) {
        return id;
      }
      tools_.landmarks.advance(state, registry_.extra(id));
      id = generate(id, op);
    }
  }

  void expand(StateId id, State state) {
    ++counts_.expanded;
    const Cost ff = registry_.node(id).h;
    const Cost landmarks = tools_.landmarks.advance(state, registry_.extra(id));
    const int novelty = novelty_.record(registry_.state(id), {ff, landmarks});
    if (ff < best_ff_ || landmarks < best_landmarks_) {
      best_ff_ = std::min(best_ff_, ff);
      best_landmarks_ = std::min(best_landmarks_, landmarks);
      queues_[preferred_by_ff].turns -= boost;
      queues_[preferred_by_landmarks].turns -= boost;
    }
    tools_.space.find_applicable(state, applicable_);
    if (style_ == Style::bold) {
      std::ranges::reverse(applicable_);
    }
    const auto is_preferred = [&](OperatorId op) { return tools_.relaxed_plan.uses(op); };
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
    push(by_ff, {ff, 0}, all);
    push(by_landmarks, {landmarks, 0}, all);
    push(by_novelty, {novelty, landmarks}, all);
    push(preferred_by_ff, {style_ == Style::bold ? 0 : novelty, ff}, preferred);
    push(preferred_by_landmarks, {landmarks, 0}, preferred);
  }

  Deadline& deadline_;
  Tools& tools_;
  Style style_;
  Counts& counts_;
  Novelty novelty_;
  Registry registry_;
  std::vector<Word> packed_;
  StateId next_ = none;  // to evaluate before the queues have their turn
  std::array<Queue, queue_count> queues_;
  std::deque<OperatorId> operators_;  // of each expanded state, the preferred ones first
  std::vector<OperatorId> applicable_;
  Cost best_ff_ = infinity;
  Cost best_landmarks_ = infinity;
};

}  // namespace

std::optional<Plan> alternating_search(const HeuristicInputs& inputs, Counts& counts) {
  Tools tools(inputs);
  AlternatingSearch careful(inputs, tools, Style::careful, counts);
  AlternatingSearch bold(inputs, tools, Style::bold, counts);
  // The careful search finds shorter plans, so an easy task is left to it.
  constexpr std::uint64_t head_start = 500;
  // After that they share the work evenly, since a bold step can take a thousand times longer.
  std::uint64_t careful_work = 0;
  std::uint64_t bold_work = 0;
  while (true) {
    const bool is_shared = counts.evaluated >= head_start;
    const bool is_bold = is_shared && bold_work <= careful_work;
    AlternatingSearch& search = is_bold ? bold : careful;
    const std::uint64_t before = inputs.deadline.spent();
    if (!search.step()) {
      return search.plan;
    }
    (is_bold ? bold_work : careful_work) += is_shared ? inputs.deadline.spent() - before : 0;
  }
}

}  // namespace opbench::classical::planning
