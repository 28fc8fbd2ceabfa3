#include "strata.hpp"

#include <algorithm>
#include <deque>
#include <vector>

namespace opbench::classical {
namespace {

struct Use {
  std::size_t axiom = 0;
  std::uint32_t predicate = 0;
  bool negated = false;
};

void collect_uses(const Task& task, const Condition& condition, std::size_t axiom,
                  std::vector<std::vector<Use>>& uses) {
  if (condition.kind == Condition::Kind::atom &&
      task.predicates[condition.atom.symbol].kind == Predicate::Kind::derived) {
    uses[condition.atom.symbol].push_back({axiom, condition.atom.symbol, condition.negated});
  }
  for (const Condition& part : condition.parts) {
    collect_uses(task, part, axiom, uses);
  }
}

}  // namespace

// A predicate's stratum is the greatest number of negations on a path of uses that ends in it.
std::optional<std::size_t> stratify(Task& task) {
  std::vector<std::vector<Use>> uses(task.predicates.size());
  std::deque<std::uint32_t> raised;
  for (std::size_t axiom = 0; axiom < task.axioms.size(); ++axiom) {
    collect_uses(task, task.axioms[axiom].body, axiom, uses);
    raised.push_back(task.axioms[axiom].predicate);
  }
  std::vector<Use> cause(task.predicates.size());
  for (; !raised.empty(); raised.pop_front()) {
    for (const Use& use : uses[raised.front()]) {
      std::uint32_t user = task.axioms[use.axiom].predicate;
      const std::uint32_t needed = task.predicates[use.predicate].stratum + (use.negated ? 1 : 0);
      if (needed <= task.predicates[user].stratum) {
        continue;
      }
      task.predicates[user].stratum = needed;
      cause[user] = use;
      raised.push_back(user);
      if (needed > task.axioms.size()) {
        // Only a cycle raises a stratum this far, and the chain of causes leads into it.
        for (std::size_t step = 0; step < task.axioms.size(); ++step) {
          user = cause[user].predicate;
        }
        return cause[user].axiom;
      }
    }
  }
  return std::nullopt;
}

}  // namespace opbench::classical
