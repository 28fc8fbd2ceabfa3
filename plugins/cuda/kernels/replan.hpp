// Prioritized planning by space-time wavefronts: the cells that an agent can be on at one time
// follow from those of the time before, for all tiles at once.
#pragma once

#include "kernels/reservations.hpp"

namespace opbench::mapf::cuda {

enum class Ending : std::uint32_t { planned, blocked, past_horizon };

/// Each block plans a list of agents in turn, round each other and the rest of a common solution.
struct Replan {
  struct Job {
    std::uint64_t seed;  ///< breaks ties between routes
    std::uint32_t agents;
    Time max_delay;  ///< of all its agents together, over their distances
  };

  struct Report {
    Ending ending;
    std::uint32_t planned;  ///< agents
    std::uint64_t steps;    ///< of its wavefronts
  };

  SpaceTime space;
  const Vertex* starts;
  const Vertex* goals;
  const Time* start_distances;

  // The common solution. `common` is null if there is none.
  const Reserved* common;
  PackedRoutes routes;
  Time makespan;

  // For each block.
  const Job* jobs;
  Reserved* overlays;  ///< a table of its changes to `common`; all zero before and after
  Cells* waves;        ///< a word for each slot of a table
  Report* reports;

  // For each block, and each of `max_agents` places in its list.
  std::uint32_t max_agents;
  const AgentId* agents;
  Time* costs;
  Vertex* fresh;  ///< horizon + 1 vertices
};

inline std::size_t shared_words(const Replan& /*replan*/) { return 0; }

/// One thread's view of its block's search. All threads take the same way through it.
template <class Block>
class WaveSearch {
 public:
  OPBENCH_KERNEL_CODE WaveSearch(const Replan& replan, Block& block)
      : replan_(replan),
        space_(replan.space),
        block_(block),
        overlay_(replan.overlays + block.index() * space_.slots()),
        waves_(replan.waves + block.index() * space_.slots()),
        random_(replan.jobs[block.index()].seed),
        makespan_(replan.makespan) {}

  OPBENCH_KERNEL_CODE void run() {
    const Replan::Job job = replan_.jobs[block_.index()];
    const std::size_t first = std::size_t{block_.index()} * replan_.max_agents;
    toggle_old_routes(first, job.agents);
    Ending ending = Ending::planned;
    Time delay = job.max_delay;
    std::uint32_t planned = 0;
    for (; planned < job.agents; ++planned) {
      const AgentId agent = replan_.agents[first + planned];
      const Time max_cost = replan_.start_distances[agent] + delay;
      Time cost = 0;
      ending = spread(agent, max_cost, cost);
      if (ending != Ending::planned) {
        break;
      }
      keep_route(first + planned, cost);
      delay = max_cost - cost;
    }
    block_.sync();
    for (std::size_t place = first; place < first + planned; ++place) {
      toggle(space_, overlay_, {fresh(place), replan_.costs[place]}, block_);
    }
    toggle_old_routes(first, job.agents);
    if (block_.rank() == 0) {
      replan_.reports[block_.index()] = {ending, planned, steps_};
    }
  }

 private:
  [[nodiscard]] OPBENCH_KERNEL_CODE Cells* wave(Time time) const {
    return waves_ + space_.slot(time, 0);
  }

  [[nodiscard]] OPBENCH_KERNEL_CODE Vertex* fresh(std::size_t place) const {
    return replan_.fresh + place * (space_.horizon + 1);
  }

  [[nodiscard]] OPBENCH_KERNEL_CODE Cells occupied(Time time, std::uint32_t tile) const {
    const std::size_t slot = space_.slot(time, tile);
    return overlay_[slot].occupied ^
           (replan_.common != nullptr ? replan_.common[slot].occupied : 0);
  }

  [[nodiscard]] OPBENCH_KERNEL_CODE Cells barred(Time time, std::uint32_t tile,
                                                 std::uint32_t side) const {
    const std::size_t slot = space_.slot(time, tile);
    return overlay_[slot].barred[side] ^
           (replan_.common != nullptr ? replan_.common[slot].barred[side] : 0);
  }

  OPBENCH_KERNEL_CODE void toggle_old_routes(std::size_t first, std::uint32_t agents) {
    for (std::uint32_t i = 0; replan_.common != nullptr && i < agents; ++i) {
      toggle(space_, overlay_, replan_.routes[replan_.agents[first + i]], block_);
    }
  }

  // Leaves `time` at the first arrival after which the agent can stay on its goal.
  OPBENCH_KERNEL_CODE Ending spread(AgentId agent, Time max_cost, Time& time) {
    const Vertex goal = replan_.goals[agent];
    for (std::uint32_t tile = block_.rank(); tile < space_.board.size; tile += block_.size()) {
      wave(0)[tile] = only(replan_.starts[agent], tile);
    }
    block_.sync();
    while (!holds(wave(time), goal) || is_visited_after(time, goal)) {
      if (time == max_cost) {
        return Ending::blocked;
      }
      if (time == space_.horizon) {
        return Ending::past_horizon;
      }
      ++steps_;
      if (!advance(++time)) {
        return Ending::blocked;
      }
    }
    return Ending::planned;
  }

  // False if the wave has died, or if it stands still although nobody will move again.
  OPBENCH_KERNEL_CODE bool advance(Time time) {
    const Cells* const last = wave(time - 1);
    bool goes_on = false;
    for (std::uint32_t tile = block_.rank(); tile < space_.board.size; tile += block_.size()) {
      Cells cells = last[tile];
      if ((cells | space_.board.next_to(last, tile)) != 0) {
        for (std::uint32_t side = 0; side < sides; ++side) {
          cells |= space_.board.entered_from(side, last, tile) & ~barred(time, tile, side);
        }
        cells &= space_.board.tiles[tile].free & ~occupied(time, tile);
      }
      wave(time)[tile] = cells;
      goes_on |= cells != (time > makespan_ ? last[tile] : 0);
    }
    return block_.any(goes_on);
  }

  OPBENCH_KERNEL_CODE bool is_visited_after(Time time, Vertex vertex) {
    bool is_visited = false;
    for (Time later = time + 1 + block_.rank(); later <= makespan_; later += block_.size()) {
      is_visited |= (occupied(later, vertex / 64) & bit_of(vertex)) != 0;
    }
    return block_.any(is_visited);
  }

  // One thread walks back through the waves. Then all of them reserve the route.
  OPBENCH_KERNEL_CODE void keep_route(std::size_t place, Time cost) {
    Vertex* const route = fresh(place);
    if (block_.rank() == 0) {
      replan_.costs[place] = cost;
      route[cost] = replan_.goals[replan_.agents[place]];
      for (Time time = cost; time > 0; --time) {
        route[time - 1] = predecessor(route[time], time);
      }
    }
    block_.sync();
    toggle(space_, overlay_, {route, cost}, block_);
    makespan_ = cost > makespan_ ? cost : makespan_;
  }

  // It waits where it can, so that routes do not wander.
  OPBENCH_KERNEL_CODE Vertex predecessor(Vertex to, Time time) {
    if (holds(wave(time - 1), to)) {
      return to;
    }
    random_ = random_ * 6364136223846793005 + 1442695040888963407;  // Knuth's MMIX generator
    for (std::uint32_t turn = 0; turn < sides; ++turn) {
      const std::uint32_t side = static_cast<std::uint32_t>(random_ >> 62) ^ turn;
      const Vertex from = space_.board.beside(to, side);
      if (holds(wave(time - 1), from) && (barred(time, to / 64, side) & bit_of(to)) == 0) {
        return from;
      }
    }
    return Grid::nowhere;  // not reached: each cell of a wave was entered from the wave before
  }

  const Replan& replan_;
  const SpaceTime& space_;
  Block& block_;
  Reserved* overlay_;
  Cells* waves_;
  std::uint64_t random_;
  Time makespan_;  // nobody moves after it
  std::uint64_t steps_ = 0;
};

template <class Block>
OPBENCH_KERNEL_CODE void execute(const Replan& replan, Block& block) {
  WaveSearch<Block>(replan, block).run();
}

}  // namespace opbench::mapf::cuda
