#include "family/other_formats.hpp"

#include "formats/times_out_of_order.hpp"

#include <opbench/csv.hpp>
#include <opbench/value.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace opbench::mapf {
namespace {

/// A few bytes of these formats can stand for any number of steps.
constexpr std::uint64_t max_steps = 200'000'000;

class StepCount {
 public:
  explicit StepCount(const Text& text) : text_(text) {}

  void add(std::uint64_t steps, std::size_t line) {
    if (steps > max_steps - total_) {
      throw InputError(text_.name(), line,
                       fmt::format("the paths have more than {} steps", max_steps));
    }
    total_ += steps;
  }

 private:
  const Text& text_;
  std::uint64_t total_ = 0;
};

/// A path in a form that is no larger than its text, so that all steps are counted before any is
/// stored.
struct Walk {
  struct Leg {
    Cell step;
    std::uint64_t times = 1;
  };
  Cell start;
  std::vector<Leg> legs = {};

  [[nodiscard]] Path path() const {
    Path cells{start};
    // Growing step by step would take up to three times the memory.
    cells.reserve(std::transform_reduce(legs.begin(), legs.end(), cells.size(), std::plus(),
                                        std::mem_fn(&Leg::times)));
    for (const auto& [step, times] : legs) {
      for (std::uint64_t i = 0; i < times; ++i) {
        cells.push_back({cells.back().x + step.x, cells.back().y + step.y});
      }
    }
    return cells;
  }
};

// libMultiRobotPlanning

// A time that is left out is spent waiting.
Walk read_states(const Text& text, const Value& states, StepCount& steps) {
  constexpr double farthest = 1e9;
  std::optional<Walk> walk;
  Cell last;
  std::int64_t next_time = 0;
  for (const Value& state : states.is_array() ? states.items() : Value::Array{states}) {
    if (!std::ranges::all_of(std::array{"x", "y", "t"}, [&](const char* key) {
          return state[key].is_integer() && std::abs(state[key].number()) <= farthest;
        })) {
      throw InputError(text.name(), state.line(),
                       "expected a state with the whole numbers x, y and t");
    }
    const auto time = static_cast<std::int64_t>(state["t"].number());
    if (time < next_time || (!walk && time != 0)) {
      throw TimesOutOfOrder(text.name(), state.line(),
                            fmt::format("expected time {}, found time {}", next_time, time));
    }
    const auto waits = static_cast<std::uint64_t>(time - std::exchange(next_time, time + 1));
    steps.add(waits + 1, state.line());
    const Cell cell{static_cast<std::int32_t>(state["x"].number()),
                    static_cast<std::int32_t>(state["y"].number())};
    if (walk) {
      walk->legs.push_back({{0, 0}, waits});
      walk->legs.push_back({{cell.x - last.x, cell.y - last.y}});
    } else {
      walk = {cell};
    }
    last = cell;
  }
  if (!walk) {
    throw InputError(text.name(), states.line(), "the agent has no states");
  }
  return *walk;
}

std::vector<Path> read_schedule(const Text& text) {
  const Value document = Value::parse_yaml(text);
  if (!document["schedule"].is_object()) {
    throw InputError(text.name(), 0, "it has no 'schedule' with the agents' states");
  }
  const Value::Object& agents = document["schedule"].members();
  std::map<std::size_t, Walk> walks;
  StepCount steps(text);
  for (const auto& [name, states] : agents) {
    const auto number = lower_case(name).starts_with("agent")
                            ? parse_number<std::size_t>(name.substr(5))
                            : std::nullopt;
    if (!number || *number >= agents.size() || walks.contains(*number)) {
      throw InputError(text.name(), states.line(),
                       fmt::format("expected the agents agent0 to agent{}, found {}",
                                   agents.size() - 1, quote(name)));
    }
    walks.emplace(*number, read_states(text, states, steps));
  }
  std::vector<Path> paths;
  paths.reserve(walks.size());
  for (const auto& [number, walk] : walks) {
    paths.push_back(walk.path());
  }
  return paths;
}

// MAPF Tracker

using Record = std::vector<std::string>;

std::string column_name(std::string_view cell) {
  std::string name = lower_case(trim(cell));
  std::ranges::replace(name, ' ', '_');
  return name;
}

bool names_the_moves(std::string_view cell) {
  return column_name(cell) == "path" || column_name(cell) == "solution_plan";
}

std::vector<Record> records_of(const Text& text, char separator) {
  std::vector<Record> records;
  for (std::string_view rest = text.content(); !rest.empty();) {
    records.push_back(take_csv_record(rest, separator).cells);
  }
  return records;
}

/// One string of moves for each agent. An empty one is an agent that starts on its goal.
std::vector<std::string_view> lines_of(std::string_view plan) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; start <= plan.size(); start = end + 1) {
    end = std::min(plan.find_first_of("\r\n", start), plan.size());
    end += plan.substr(end).starts_with("\r\n") ? 1 : 0;
    lines.push_back(trim(plan.substr(start, end - start)));
  }
  return lines;
}

/// With `u` as y - 1. A number repeats the move after it.
Walk read_moves(const Text& text, std::string_view moves, Cell start, StepCount& steps) {
  const std::map<char, Cell> offsets{
      {'u', {0, -1}}, {'d', {0, 1}}, {'l', {-1, 0}}, {'r', {1, 0}}, {'w', {0, 0}}};
  Walk walk{start};
  const std::string letters = lower_case(moves);
  for (std::string_view rest = letters; !rest.empty();) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size() - 1);
    const auto offset = offsets.find(rest[digits]);
    if (offset == offsets.end()) {
      throw InputError(
          text.name(), 0,
          fmt::format("expected a move, which is u, d, l, r or w, found {}", quote(rest)));
    }
    const std::uint64_t times =
        digits == 0 ? 1 : parse_number<std::uint64_t>(rest.substr(0, digits)).value_or(UINT64_MAX);
    steps.add(times, 0);
    walk.legs.push_back({offset->second, times});
    rest.remove_prefix(digits + 1);
  }
  return walk;
}

// Tracker's older results have `u` as y + 1 and its newer ones as y - 1, and not every file says
// which it is. Only one of the two can lead to the goals, unless each is in its start's row.
std::vector<Path> follow_plan(const Text& text, std::vector<std::string_view> lines,
                              const std::vector<Agent>& agents, std::optional<std::size_t> count,
                              bool up_raises_y) {
  while (lines.size() > count.value_or(0) && lines.back().empty()) {
    lines.pop_back();
  }
  if (agents.empty()) {
    throw InputError(text.name(), 0,
                     "MAPF Tracker's moves cannot be followed without their scenario");
  }
  const auto agent_at = [&](std::size_t i) { return i < agents.size() ? agents[i] : Agent(); };
  std::vector<Walk> walks;
  walks.reserve(lines.size());
  StepCount steps(text);
  for (const std::string_view moves : lines) {
    // Among more lines than agents, an empty one is only blank, unless this agent needs no move.
    if (const Agent agent = agent_at(walks.size());
        !moves.empty() || lines.size() <= count.value_or(0) || agent.start == agent.goal) {
      walks.push_back(read_moves(text, moves, agent.start, steps));
    }
  }
  std::vector<Path> paths;
  std::ptrdiff_t evidence = 0;
  for (const Walk& walk : walks) {
    const Agent agent = agent_at(paths.size());
    const std::int32_t end_y = paths.emplace_back(walk.path()).back().y;
    evidence +=
        (2 * agent.start.y - end_y == agent.goal.y ? 1 : 0) - (end_y == agent.goal.y ? 1 : 0);
  }
  if (evidence > 0 || (evidence == 0 && up_raises_y)) {
    for (Path& path : paths) {
      const std::int32_t start_y = path.front().y;
      std::ranges::for_each(path, [&](Cell& cell) { cell.y = 2 * start_y - cell.y; });
    }
  }
  return paths;
}

std::vector<Path> read_tracker_table(const Text& text, char separator,
                                     const std::vector<Agent>& agents,
                                     std::optional<std::size_t> count) {
  std::vector<Record> records = records_of(text, separator);
  const auto names = std::ranges::find_if(
      records, [](const Record& record) { return std::ranges::any_of(record, names_the_moves); });
  if (names == records.end()) {
    throw InputError(text.name(), 0, "it has no column 'path' or 'solution_plan'");
  }
  const Record header = std::move(*names);
  records.erase(records.begin(), names + 1);
  const auto cell = [&](const Record& record, std::string_view name) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find(header, name, column_name) - header.begin());
    return column < std::min(header.size(), record.size()) ? std::string_view(record[column]) : "";
  };
  const auto agents_in = [&](const Record& record) {
    return parse_number<std::size_t>(
        cell(record, cell(record, "agents").empty() ? "agent_count" : "agents"));
  };
  std::erase_if(records, [](const Record& record) {
    return std::ranges::all_of(record, &std::string::empty);
  });
  const std::size_t all = records.size();
  std::erase_if(records, [&](const Record& record) {
    return all > 1 && count && agents_in(record) != count;
  });
  // Tracker also lists the instances that have no solution, and a spreadsheet may add a total.
  if (records.size() > 1) {
    std::erase_if(records, [&](const Record& record) {
      return cell(record, "path").empty() && cell(record, "solution_plan").empty();
    });
  }
  if (records.empty() && !count) {
    throw InputError(text.name(), 0, "it has no row with a solution");
  }
  if (records.size() != 1) {
    throw InputError(
        text.name(), 0,
        count ? fmt::format("it has {} solutions for {} agents, and there must be "
                            "one; keep only the rows of this scenario",
                            records.size(), *count)
              : fmt::format("it has {} solutions; --agents N picks one", records.size()));
  }
  const Record& row = records.front();
  const bool is_older = !cell(row, "path").empty();
  return follow_plan(text, lines_of(cell(row, is_older ? "path" : "solution_plan")), agents,
                     agents_in(row), is_older || lower_case(cell(row, "flip_up_down")) == "true");
}

}  // namespace

std::vector<Path> read_any_solution(const Text& text, const std::vector<Agent>& agents,
                                    std::optional<std::size_t> count) {
  // Comments or a title may come before the line that tells the format.
  constexpr std::size_t enough_lines = 20;
  constexpr std::size_t enough_bytes = 400;
  std::string first;
  Lines lines(text);
  for (std::size_t number = 0; number < enough_lines; ++number) {
    const std::string line = lower_case(lines.next().value_or("").substr(0, enough_bytes));
    if (line.starts_with("statistics:") || line.starts_with("schedule:") ||
        (number == 0 && line == "---")) {
      return read_schedule(text);
    }
    if (const std::size_t separator = line.find_first_of(",;\t");
        separator != std::string::npos && !line.starts_with('#') &&
        std::ranges::any_of(split(line, "\",;\t"), names_the_moves)) {
      return read_tracker_table(text, line[separator], agents, count);
    }
    first = number == 0 ? line : first;
  }
  if (!first.empty() && first.find_first_not_of("0123456789udlrw") == std::string::npos) {
    return follow_plan(text, lines_of(text.content()), agents, count, false);
  }
  return read_solution(text);
}

}  // namespace opbench::mapf
