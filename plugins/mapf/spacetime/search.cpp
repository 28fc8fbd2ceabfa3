#include "spacetime/search.hpp"

#include <algorithm>

namespace opbench::mapf {

std::optional<Route> SpaceTimeSearch::find_route(const Query& query) {
  const std::uint32_t last = run(query, Grid::nowhere);
  return last != 0 ? std::optional(route_to(last)) : std::nullopt;
}

// The distance to the goal is consistent, so it finds any vertex at its earliest time.
Time SpaceTimeSearch::earliest_visit(const Query& query, Vertex vertex) {
  const std::uint32_t last = run(query, vertex);
  return last != 0 ? labels_[last].time : forever;
}

// Returns the first label that finishes, or, if `visit` is given, that is on it.
std::uint32_t SpaceTimeSearch::run(const Query& query, Vertex visit) {
  query_ = query;
  if (query.obstacles.constraints == nullptr) {
    query_.obstacles.constraints = &no_constraints_;
  }
  query_.max_cost = std::min(query.max_cost, query_.obstacles.constraints->latest_finish());
  timeline_.reset(query_.obstacles, task_.goals[query.agent]);
  earliest_finish_ = visit == Grid::nowhere ? first_lasting_arrival() : 0;
  labels_.resize(1);
  stack_.clear();
  heap_.clear();
  rank_ = 0;

  const Vertex start = task_.starts[query.agent];
  const Time distance = task_.start_distances[query.agent];
  const auto [first, last] = timeline_.of(start);
  if (first == last || timeline_[first].begin != 0 || earliest_finish_ == forever ||
      std::max(distance, earliest_finish_) > query_.max_cost) {
    return 0;
  }
  arrive({start, first, 0, distance, 0, 0});
  while (const std::uint32_t index = pop()) {
    const Label& label = labels_[index];
    if (visit == Grid::nowhere ? label.finishes : label.vertex == visit) {
      return index;
    }
    if (!label.beaten && !label.finishes) {
      expand(index);
    }
  }
  return 0;
}

// The first time from which the agent may stay on its goal for ever.
Time SpaceTimeSearch::first_lasting_arrival() {
  const auto [first, last] = timeline_.of(task_.goals[query_.agent]);
  Time time = forever;
  for (std::uint32_t i = last; i != first && timeline_[i - 1].end == time; --i) {
    time = timeline_[i - 1].begin;
  }
  return std::max(time, query_.obstacles.constraints->earliest_finish());
}

std::uint32_t SpaceTimeSearch::pop() {
  if (!stack_.empty()) {
    const std::uint32_t index = stack_.back();
    stack_.pop_back();
    return index;
  }
  if (heap_.empty()) {
    return 0;
  }
  std::ranges::pop_heap(heap_, std::greater());
  const Key key = heap_.back();
  heap_.pop_back();
  rank_ = key.first;
  return static_cast<std::uint32_t>(key.second);
}

void SpaceTimeSearch::expand(std::uint32_t index) {
  if (++expansions_ % 4096 == 0) {
    task_.check_stop();
  }
  const Label label = labels_[index];
  if (const std::uint32_t next = label.interval + 1; next != timeline_.of(label.vertex).last) {
    const Timeline::Interval& later = timeline_[next];
    if (later.begin == timeline_[label.interval].end &&
        later.begin + label.distance <= query_.max_cost) {
      add({label.vertex, next, later.begin, label.distance, label.conflicts + later.conflicts,
           index});
    }
  }
  // What is pushed last is tried first, so moves towards the goal go last, in a random order.
  std::array<Vertex, 4> nearer{};
  std::size_t count = 0;
  for (const Vertex to : task_.grid.neighbours(label.vertex)) {
    if (task_.distances.approaches(query_.agent, label.vertex, to)) {
      nearer[count++] = to;
    } else if (label.time + label.distance + 2 <= query_.max_cost) {
      move(label, index, to, label.distance + 1);
    }
  }
  if (count > 1 && (random_.bits() & 1) != 0) {
    std::swap(nearer[0], nearer[count - 1]);
  }
  for (const Vertex to : std::span(nearer).first(count)) {
    move(label, index, to, label.distance - 1);
  }
}

// Enters each interval of `to` that is in reach, as early as it can.
void SpaceTimeSearch::move(const Label& from, std::uint32_t index, Vertex to, Time distance) {
  const Time latest = std::min(timeline_[from.interval].end, query_.max_cost - distance);
  const auto [first, last] = timeline_.of(to);
  for (std::uint32_t i = first; i != last && timeline_[i].begin <= latest; ++i) {
    const Timeline::Interval& interval = timeline_[i];
    if (interval.end <= from.time + 1) {
      continue;
    }
    const Time time = query_.obstacles.constraints->first_arrival(
        from.vertex, to, std::max(from.time + 1, interval.begin));
    const bool swaps = time == interval.begin && interval.swap_from == from.vertex;
    if (time <= latest && time < interval.end && (!swaps || query_.obstacles.may_collide)) {
      arrive({to, i, time, distance, from.conflicts + interval.conflicts + (swaps ? 1 : 0), index});
    }
  }
}

// Only an arrival can finish: to wait on the goal until it is allowed would be an earlier finish.
void SpaceTimeSearch::arrive(const Label& label) {
  add(label);
  if (label.distance == 0 && label.time >= earliest_finish_) {
    Label finish = label;
    finish.finishes = true;
    for (std::uint32_t i = label.interval + 1; i != timeline_.of(label.vertex).last; ++i) {
      finish.conflicts += timeline_[i].conflicts;
    }
    push(finish);
  }
}

void SpaceTimeSearch::add(Label label) {
  std::uint32_t& head = timeline_[label.interval].label;
  for (std::uint32_t* link = &head; *link != 0;) {
    Label& rival = labels_[*link];
    if (rival.time <= label.time && rival.conflicts <= label.conflicts) {
      return;
    }
    if (label.time <= rival.time && label.conflicts <= rival.conflicts) {
      rival.beaten = true;
      *link = rival.sibling;
    } else {
      link = &rival.sibling;
    }
  }
  label.sibling = std::exchange(head, static_cast<std::uint32_t>(labels_.size()));
  push(label);
}

void SpaceTimeSearch::push(const Label& label) {
  const auto index = static_cast<std::uint32_t>(labels_.size());
  labels_.push_back(label);
  const std::uint64_t rank = std::uint64_t{label.conflicts} << 32 |
                             std::max(label.time + label.distance, earliest_finish_);
  if (rank == rank_) {
    stack_.push_back(index);
  } else {
    heap_.emplace_back(rank, std::uint64_t{label.distance} << 32 | index);
    std::ranges::push_heap(heap_, std::greater());
  }
}

Route SpaceTimeSearch::route_to(std::uint32_t index) const {
  Route route(labels_[index].time + 1);
  for (auto end = route.end(); index != 0; index = labels_[index].parent) {
    const auto begin = route.begin() + labels_[index].time;
    std::fill(begin, std::exchange(end, begin), labels_[index].vertex);
  }
  return route;
}

}  // namespace opbench::mapf
