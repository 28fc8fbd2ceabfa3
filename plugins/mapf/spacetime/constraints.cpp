#include "spacetime/constraints.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

namespace opbench::mapf {

Constraints::Constraints(std::vector<Ban> bans) : bans_(std::move(bans)) {
  std::ranges::sort(bans_);
  for (const Ban& ban : bans_) {
    filter_.set(ban.vertex % filter_.size());
  }
}

Constraints Constraints::finish_after(Time time) {
  Constraints made;
  made.earliest_finish_ = time + 1;
  return made;
}

Constraints Constraints::finish_by(Time time) {
  Constraints made;
  made.latest_finish_ = time;
  return made;
}

Constraints Constraints::with(const Constraints& more) const {
  Constraints both;
  both.bans_.reserve(bans_.size() + more.bans_.size());
  std::ranges::set_union(bans_, more.bans_, std::back_inserter(both.bans_));
  both.filter_ = filter_ | more.filter_;
  both.earliest_finish_ = std::max(earliest_finish_, more.earliest_finish_);
  both.latest_finish_ = std::min(latest_finish_, more.latest_finish_);
  return both;
}

bool Constraints::allow(const Route& route) const {
  const Time cost = cost_of(route);
  const auto is_broken = [&](const Ban& ban) {
    for (Time time = ban.begin; time < ban.end && time <= cost; ++time) {
      if (route[time] == ban.vertex &&
          (ban.from == Grid::nowhere || (time > 0 && route[time - 1] == ban.from))) {
        return true;
      }
    }
    return ban.from == Grid::nowhere && ban.vertex == route.back() && ban.end > cost;
  };
  return earliest_finish_ <= cost && cost <= latest_finish_ &&
         std::ranges::none_of(bans_, is_broken);
}

std::size_t Constraints::hash() const {
  const std::string_view bytes(reinterpret_cast<const char*>(bans_.data()),
                               bans_.size() * sizeof(Ban));
  return std::hash<std::string_view>()(bytes) ^ (std::size_t{earliest_finish_} << 32) ^
         latest_finish_;
}

std::span<const Ban> Constraints::find_bans(Vertex vertex) const {
  return std::ranges::equal_range(bans_, vertex, {}, &Ban::vertex);
}

}  // namespace opbench::mapf
