// The validator beside a checker that knows the gantry's geometry by heart, and no library.
#include "support/mutation.hpp"

#include "support/motion.hpp"
#include "support/random_robot.hpp"

#include <algorithm>
#include <cmath>

namespace opbench::test {
namespace {

using Point = std::array<double, 3>;  // x, y and the finger's turn; or a place
using Path = std::vector<Point>;

constexpr Point goal{1, 0, 0};
constexpr double lane = 0.8;
constexpr double half_side = 0.1;

// Contact this slight may fall between two of the states that the validator checks.
constexpr double too_close_to_call = 0.004;

double distance_to_cube(const Point& place, const Point& centre) {
  const auto gap = [&](std::size_t axis) {
    return std::max(0.0, std::abs(place[axis] - centre[axis]) - half_side);
  };
  return std::hypot(gap(0), gap(1), gap(2));
}

// Negative where the state breaks a rule.
double margin(const Point& state, const std::vector<Point>& cubes) {
  const auto [x, y, turn] = state;
  double least = lane - std::abs(y);
  for (const Point& cube : cubes) {
    const Point finger{x + 0.3 * std::cos(turn), y + 0.3 * std::sin(turn), 0.5};
    least = std::min(
        {least, distance_to_cube({x, y, 0}, cube) - 0.05, distance_to_cube(finger, cube) - 0.01});
  }
  return least;
}

struct Naive {
  double margin = 1;
  double length = 0;
};

Naive walk(const Path& path, const std::vector<Point>& cubes) {
  const auto within_limits = [](const Point& state) { return std::abs(state[0]) <= 2; };
  if (path.empty() || path.front() != Point{} || path.back() != goal ||
      !std::ranges::all_of(path, within_limits)) {
    return {.margin = -1};
  }
  Naive found;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto [x, y, turn] = path[i - 1];
    const double swing = std::atan2(std::sin(path[i][2] - turn), std::cos(path[i][2] - turn));
    const Point change{path[i][0] - x, path[i][1] - y, swing};
    const double length = std::hypot(change[0], change[1], change[2]);
    found.length += length;
    const int parts = 1 + static_cast<int>(length / 0.002);
    for (int k = 0; k <= parts; ++k) {
      const double t = static_cast<double>(k) / parts;
      found.margin = std::min(
          found.margin, margin({x + t * change[0], y + t * change[1], turn + t * swing}, cubes));
    }
  }
  return found;
}

std::string text_of(const Path& path) {
  std::string text;
  for (const Point& state : path) {
    text += fmt::format("{}\n", fmt::join(state, " "));
  }
  return text;
}

}  // namespace

TEST_CASE("verdicts on mutations of valid paths agree with a naive checker") {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto any_state = [&] { return Point{between(-0.5, 2.3), between(-1, 1), between(-5, 5)}; };
  const Gantry dir;
  dir.request("goal_constraints: [" + Gantry::joints(1) +
              "]\npath_constraints: " + Gantry::lane(lane));
  std::map<std::string, int> seen;
  for (int scene = 0; scene < 100; ++scene) {
    std::vector<Point> cubes;
    std::string objects;
    for (const double height : {0.0, 0.0, 0.5, 0.5}) {
      cubes.push_back({between(0.2, 1.5), between(-0.7, 0.7), height});
      objects += Gantry::box(fmt::format("cube{}", cubes.size()), "0.2, 0.2, 0.2",
                             fmt::format("{}", fmt::join(cubes.back(), ", "))) +
                 ", ";
    }
    dir.obstacles(objects);
    const auto validator = validator_of(dir.inputs());
    Path valid;
    for (int tries = 0; tries < 10 && walk(valid, cubes).margin < too_close_to_call; ++tries) {
      valid = {{}, any_state(), any_state(), goal};
    }
    for (int trial = 0; trial < 20 && walk(valid, cubes).margin >= too_close_to_call; ++trial) {
      const Path path = mutated(valid, any_state(), random);
      const Naive naive = walk(path, cubes);
      if (std::abs(naive.margin) >= too_close_to_call) {
        const Verdict verdict = validator->check({"path", text_of(path)});
        CAPTURE(objects, text_of(path), naive.margin, verdict.reason);
        REQUIRE(verdict.valid == (naive.margin > 0));
        REQUIRE(std::abs(verdict.cost - (verdict.valid ? naive.length : 0)) < 1e-9);
        ++seen[verdict.valid ? "valid" : verdict.fault["kind"].text()];
      }
    }
  }
  for (const char* kind :
       {"valid", "empty", "start", "limit", "collision", "path constraint", "goal"}) {
    CAPTURE(kind);
    CHECK(seen[kind] > 5);
  }
}

}  // namespace opbench::test
