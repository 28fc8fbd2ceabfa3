#pragma once

#include "model/random.hpp"
#include "spacetime/traffic.hpp"

#include <vector>

namespace opbench::mapf {

/// Chooses small sets of agents that may do better if they are planned again together. It learns
/// which ways of choosing, and which sizes, gain the most for their work.
class Neighbourhoods {
 public:
  /// It reads the routes and their traffic as they are at each call.
  Neighbourhoods(const Task& task, const std::vector<Route>& routes, const Traffic& traffic,
                 Random& random);

  /// In the order in which to plan them. One is an agent that is delayed, and there must be one.
  const std::vector<AgentId>& choose();

  /// Tells what came of the last choice.
  void reward(Cost gain, std::uint64_t work);

  /// To reward a choice after later ones: note its arm, and recall that first.
  [[nodiscard]] std::ptrdiff_t last_arm() const { return arm_ - arms_.data(); }
  void recall(std::ptrdiff_t arm) { arm_ = arms_.data() + arm; }

 private:
  enum class Kind { blockers, place, anyone };

  struct Arm {
    Kind kind;
    std::size_t size;
    double gain = 1;
    double work = 1;
  };

  Arm& pick_arm();
  AgentId delayed_agent();
  void add(AgentId agent);
  void add_blockers();
  void add_blockers_of(AgentId agent);
  void add_visitors();
  [[nodiscard]] bool is_full() const { return chosen_.size() >= arm_->size; }

  const Task& task_;
  const std::vector<Route>& routes_;
  const Traffic& traffic_;
  Random& random_;
  std::vector<Arm> arms_;
  Arm* arm_ = nullptr;
  std::vector<AgentId> chosen_;
};

}  // namespace opbench::mapf
