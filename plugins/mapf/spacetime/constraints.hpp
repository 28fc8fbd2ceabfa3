#pragma once

#include "model/task.hpp"

#include <bitset>
#include <compare>
#include <span>
#include <vector>

namespace opbench::mapf {

/// Forbids being on `vertex` in [begin, end), or with `from`, arriving there by that one move.
struct Ban {
  Vertex vertex = Grid::nowhere;
  Time begin = 0;
  Time end = forever;
  Vertex from = Grid::nowhere;

  auto operator<=>(const Ban&) const = default;
};

/// What one agent must obey.
class Constraints {
 public:
  Constraints() = default;
  explicit Constraints(std::vector<Ban> bans);

  /// Limits on the time of the last arrival at the goal.
  static Constraints finish_after(Time time);
  static Constraints finish_by(Time time);

  /// Both sets together.
  [[nodiscard]] Constraints with(const Constraints& more) const;

  [[nodiscard]] Time earliest_finish() const { return earliest_finish_; }
  [[nodiscard]] Time latest_finish() const { return latest_finish_; }

  /// In the order of their beginnings.
  [[nodiscard]] std::span<const Ban> bans_on(Vertex vertex) const {
    return filter_[vertex % filter_.size()] ? find_bans(vertex) : std::span<const Ban>();
  }

  /// The first time from `time` on at which a move, or with `from == to` a wait, may end on `to`.
  [[nodiscard]] Time first_arrival(Vertex from, Vertex to, Time time) const {
    for (const Ban& ban : bans_on(to)) {
      if (ban.begin <= time && time < ban.end && (ban.from == Grid::nowhere || ban.from == from)) {
        time = ban.end;
      }
    }
    return time;
  }

  [[nodiscard]] bool allow(const Route& route) const;

  [[nodiscard]] std::size_t hash() const;
  bool operator==(const Constraints&) const = default;

 private:
  [[nodiscard]] std::span<const Ban> find_bans(Vertex vertex) const;

  std::vector<Ban> bans_;    // sorted
  std::bitset<256> filter_;  // spares most vertices the search in bans_
  Time earliest_finish_ = 0;
  Time latest_finish_ = forever;
};

}  // namespace opbench::mapf
