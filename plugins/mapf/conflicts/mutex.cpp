#include "conflicts/mutex.hpp"

#include <bit>
#include <ranges>
#include <utility>

namespace opbench::mapf {
namespace {

using Level = std::span<const Mdd::Node>;
using Word = std::uint64_t;

constexpr std::size_t max_node_pairs = 30'000'000;

bool has(std::span<const Word> bits, std::size_t i) {
  return ((bits[i / 64] >> (i % 64)) & 1) != 0;
}

std::size_t count(std::span<const Word> bits) {
  std::size_t total = 0;
  for (const Word word : bits) {
    total += word == 0 ? 0 : static_cast<std::size_t>(std::popcount(word));
  }
  return total;
}

// The pairs of nodes of one time that the agents cannot both reach without a conflict: a row of
// bits for each node of the first agent, and a column for each of the second.
struct Mutexes {
  Level rows;
  Level columns;
  std::size_t words = 0;
  std::vector<Word> bits;

  void reset(Level first, Level second) {
    rows = first;
    columns = second;
    words = (second.size() + 63) / 64;
    bits.assign(first.size() * words, 0);
  }
  [[nodiscard]] std::span<const Word> row(std::size_t i) const { return {&bits[i * words], words}; }
  void set(std::size_t i, std::size_t j) { bits[i * words + j / 64] |= Word{1} << (j % 64); }
};

// Leaves the columns that are in every one of the rows.
template <class Rows>
void intersect(const Mutexes& mutexes, const Rows& rows, std::vector<Word>& common) {
  common.resize(mutexes.words);
  for (std::size_t word = 0; word < mutexes.words; ++word) {
    common[word] = ~Word{0};
    for (const std::size_t row : rows) {
      common[word] &= mutexes.row(row)[word];
    }
  }
}

bool every_way_conflicts(const Mutexes& before, const Mdd::Node& first, const Mdd::Node& second) {
  return std::ranges::all_of(first.parents(), [&](std::size_t row) {
    return std::ranges::all_of(second.parents(), [&](std::size_t column) {
      return has(before.row(row), column) || (before.rows[row].vertex == second.vertex &&
                                              before.columns[column].vertex == first.vertex);
    });
  });
}

// `places` holds 1 + the column of each vertex of the second agent's level.
void propagate(const Mutexes& before, Mutexes& now, const std::vector<std::uint32_t>& places,
               std::vector<Word>& common) {
  for (std::size_t row = 0; row < now.rows.size(); ++row) {
    const Mdd::Node& node = now.rows[row];
    if (const std::uint32_t same = places[node.vertex]; same != 0) {
      now.set(row, same - 1);
    }
    for (const std::size_t parent : node.parents()) {
      const std::uint32_t swapper = places[before.rows[parent].vertex];
      if (swapper != 0 && every_way_conflicts(before, node, now.columns[swapper - 1])) {
        now.set(row, swapper - 1);
      }
    }
    intersect(before, node.parents(), common);
    if (std::ranges::all_of(common, std::logical_not())) {
      continue;
    }
    for (std::size_t column = 0; column < now.columns.size(); ++column) {
      if (std::ranges::all_of(now.columns[column].parents(),
                              [&](std::size_t parent) { return has(common, parent); })) {
        now.set(row, column);
      }
    }
  }
}

// Gathers the nodes of one agent that are mutex with a whole level of the other. It lists only
// those with a parent that is not, as the rest cannot be reached without passing them.
class DoomedNodes {
 public:
  explicit DoomedNodes(const Mdd& mdd) : mdd_(mdd) {}

  template <class Predicate>
  void add_level(Time time, const Predicate& is_doomed) {
    std::swap(before_, now_);
    const Level level = mdd_.level(time);
    now_.resize(level.size());
    for (std::size_t i = 0; i < level.size(); ++i) {
      now_[i] = is_doomed(i);
      if (now_[i] != 0 &&
          std::ranges::any_of(level[i].parents(), [&](std::size_t j) { return before_[j] == 0; })) {
        last_ = time;
        if (time < mdd_.cost()) {
          bans_.push_back({level[i].vertex, time, time + 1});
        }
      }
    }
  }

  [[nodiscard]] bool fill_the_level() const {
    return std::ranges::none_of(now_, std::logical_not());
  }

  // A dearer route may be on the goal at the last level, so limits on the cost stand in there.
  [[nodiscard]] std::optional<RightOfWay> right_of_way_for(const Mdd& other) const {
    if (last_ == 0) {
      return std::nullopt;
    }
    RightOfWay right{Constraints::finish_after(other.cost()), Constraints(bans_)};
    if (last_ >= mdd_.cost()) {
      right.yielded = right.yielded.with(Constraints::finish_after(mdd_.cost()));
    }
    if (last_ < other.cost()) {
      std::vector<Ban> barrier;
      for (const Mdd::Node& node : other.level(last_)) {
        barrier.push_back({node.vertex, last_, last_ + 1});
      }
      right.lost = Constraints(std::move(barrier));
    }
    return right;
  }

 private:
  const Mdd& mdd_;
  std::vector<std::uint8_t> before_;
  std::vector<std::uint8_t> now_{0};
  std::vector<Ban> bans_;
  Time last_ = 0;
};

}  // namespace

Interference find_interference(const Mdd& first, const Mdd& second,
                               std::vector<std::uint32_t>& places) {
  if (!first.is_known() || !second.is_known()) {
    return {};
  }
  DoomedNodes doomed_rows(first);
  DoomedNodes doomed_columns(second);
  Mutexes before;
  Mutexes now;
  now.reset(first.level(0), second.level(0));
  std::vector<Word> common;
  std::size_t pairs = 0;
  const Time end = std::max(first.cost(), second.cost());
  for (Time time = 1; time <= end && !doomed_rows.fill_the_level(); ++time) {
    std::swap(before, now);
    now.reset(first.level(time), second.level(time));
    pairs += now.rows.size() * now.columns.size();
    if (pairs > max_node_pairs) {
      return {};
    }
    for (std::uint32_t column = 0; column < now.columns.size(); ++column) {
      places[now.columns[column].vertex] = column + 1;
    }
    propagate(before, now, places, common);
    for (const Mdd::Node& node : now.columns) {
      places[node.vertex] = 0;
    }
    intersect(now, std::views::iota(std::size_t{0}, now.rows.size()), common);
    doomed_columns.add_level(time, [&](std::size_t column) { return has(common, column); });
    doomed_rows.add_level(
        time, [&](std::size_t row) { return count(now.row(row)) == now.columns.size(); });
  }
  return {doomed_rows.fill_the_level(),
          {doomed_columns.right_of_way_for(first), doomed_rows.right_of_way_for(second)}};
}

}  // namespace opbench::mapf
