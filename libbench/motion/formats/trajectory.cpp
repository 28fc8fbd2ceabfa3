#include "formats/message.hpp"
#include "formats/numbers.hpp"

#include <opbench/motion/trajectory.hpp>

#include <algorithm>

namespace opbench::motion {
namespace {

Trajectory read_rows(const Text& text, const Task& task) {
  Trajectory trajectory;
  Lines lines(text);
  while (const auto line = lines.next()) {
    const auto numbers = parse_numbers(*line);
    if (!numbers || numbers->size() != task.joints.size()) {
      lines.fail("expected " + std::to_string(task.joints.size()) +
                 " numbers, one for each joint of the group, not " + quote(*line));
    }
    trajectory.waypoints.push_back(*numbers);
  }
  return trajectory;
}

// For each joint of the group, its place among the message's joints.
std::vector<std::size_t> columns_of(const Message& message, const Task& task) {
  std::vector<std::string> names;
  for (const Message& name : message.items()) {
    names.push_back(name.text());
  }
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < task.joints.size(); ++i) {
    const auto found = std::ranges::find(names, task.joint(i).name);
    if (found == names.end()) {
      message.fail("'joint_names' lacks " + quote(task.joint(i).name));
    }
    columns.push_back(static_cast<std::size_t>(found - names.begin()));
  }
  if (names.size() != columns.size()) {
    message.fail("'joint_names' must hold only the joints of the group, each once");
  }
  return columns;
}

Waypoint in_group_order(const Message& message, const std::vector<std::size_t>& columns) {
  const std::vector<double> numbers = message.numbers();
  if (numbers.size() != columns.size()) {
    message.fail("a point needs one number for each of 'joint_names'");
  }
  Waypoint waypoint;
  waypoint.reserve(columns.size());
  for (const std::size_t column : columns) {
    waypoint.push_back(numbers[column]);
  }
  return waypoint;
}

double seconds(const Message& time) {
  if (!time.value().is_object()) {
    return time.number();
  }
  time.allow({"sec", "nanosec", "secs", "nsecs"});
  return time["sec"].number() + time["secs"].number() +
         (time["nanosec"].number() + time["nsecs"].number()) / 1e9;
}

Trajectory read_message(const Message& message, const Task& task) {
  if (message["joint_trajectory"].given()) {
    message.allow({"joint_trajectory"}, {"multi_dof_joint_trajectory"});
    return read_message(message["joint_trajectory"], task);
  }
  message.allow({"header", "joint_names", "points", "start_repaired"});
  const std::vector<std::size_t> columns = columns_of(message.required("joint_names"), task);
  const std::vector<Message> points = message["points"].items();
  const bool timed = std::ranges::any_of(
      points, [](const Message& point) { return point["time_from_start"].in_use(); });
  Trajectory trajectory{.start_repaired = message["start_repaired"].flag()};
  for (const Message& point : points) {
    point.allow({"positions", "velocities", "accelerations", "effort", "time_from_start"});
    trajectory.waypoints.push_back(in_group_order(point.required("positions"), columns));
    if (timed) {
      trajectory.times.push_back(seconds(point["time_from_start"]));
    }
  }
  for (const auto& [key, rates] : {std::pair{"velocities", &trajectory.velocities},
                                   {"accelerations", &trajectory.accelerations}}) {
    if (std::ranges::any_of(points,
                            [k = key](const Message& p) { return !p[k].items().empty(); })) {
      for (const Message& point : points) {
        rates->push_back(in_group_order(point[key], columns));
      }
    }
  }
  return trajectory;
}

Value write(const Waypoint& numbers) { return Value::Array(numbers.begin(), numbers.end()); }

}  // namespace

Trajectory read_trajectory(const Text& text, const Task& task) {
  const std::string_view content = trim(text.content());
  if (content.find(':') == std::string_view::npos) {
    return read_rows(text, task);
  }
  // JSON is also YAML, but its own parser is many times faster.
  const Value document =
      content.starts_with("{\"") ? Value::parse_json(text) : Value::parse_yaml(text);
  return read_message(Message(document, text.name()), task);
}

std::string write_trajectory(const Trajectory& trajectory, const Task& task) {
  Value::Array names;
  names.reserve(task.joints.size());
  for (std::size_t i = 0; i < task.joints.size(); ++i) {
    names.emplace_back(task.joint(i).name);
  }
  Value::Array points(trajectory.waypoints.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i].set("positions", write(trajectory.waypoints[i]));
    if (!trajectory.velocities.empty()) {
      points[i].set("velocities", write(trajectory.velocities[i]));
    }
    if (!trajectory.accelerations.empty()) {
      points[i].set("accelerations", write(trajectory.accelerations[i]));
    }
    if (!trajectory.times.empty()) {
      points[i].set("time_from_start", trajectory.times[i]);
    }
  }
  Value message = Value::Object{{"joint_names", std::move(names)}};
  if (trajectory.start_repaired) {
    message.set("start_repaired", true);
  }
  return message.set("points", std::move(points)).json() + "\n";
}

}  // namespace opbench::motion
