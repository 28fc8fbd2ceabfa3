#include "spacetime/traffic.hpp"

#include <algorithm>

namespace opbench::mapf {
namespace {

template <class Visitor>
void for_each_stay(AgentId agent, const Route& route, const Visitor& visit) {
  Time begin = 0;
  for (Time time = 1; time < route.size(); ++time) {
    if (route[time] != route[begin]) {
      visit(route[begin], Stay{begin, time, agent, route[time]});
      begin = time;
    }
  }
  visit(route.back(), Stay{begin, forever, agent, Grid::nowhere});
}

}  // namespace

void Traffic::add(AgentId agent, const Route& route) {
  for_each_stay(agent, route, [&](Vertex vertex, const Stay& stay) {
    std::vector<Stay>& stays = stays_[vertex];
    if (stays.empty()) {
      stays.reserve(4);
    }
    stays.push_back(stay);
    auto place = stays.end() - 1;
    for (; place != stays.begin() && place[-1].begin > stay.begin; --place) {
      *place = place[-1];
    }
    *place = stay;
  });
}

void Traffic::remove(AgentId agent, const Route& route) {
  for_each_stay(agent, route, [&](Vertex vertex, const Stay&) {
    std::erase_if(stays_[vertex], [&](const Stay& stay) { return stay.agent == agent; });
  });
}

void Traffic::find_conflicts(AgentId agent, const Route& route,
                             std::vector<Conflict>& found) const {
  for_each_stay(agent, route, [&](Vertex vertex, const Stay& own) {
    for (const Stay& other : stays_[vertex]) {
      if (other.begin >= own.end) {
        break;
      }
      if (other.end > own.begin) {
        found.push_back(
            {agent, other.agent, std::max(own.begin, other.begin), vertex, Grid::nowhere});
      } else if (other.end == own.begin && other.next == route[own.begin - 1]) {
        found.push_back({agent, other.agent, own.begin, vertex, other.next});
      }
    }
  });
}

}  // namespace opbench::mapf
