#include "family/moveit_benchmark.hpp"

#include "family/setting.hpp"

namespace opbench::motion {
namespace {

// A ROS 2 parameter file wraps them in the node's name, and a launch file may not.
Message unwrapped(Message file) {
  const auto members = file.members();
  if (members.size() == 1 && members[0].second["ros__parameters"].given()) {
    file = members[0].second["ros__parameters"];
  }
  return file["benchmark_config"].given() ? file["benchmark_config"] : file;
}

// MoveIt's setup assistant calls its configuration of RRT "RRTkConfigDefault".
std::string planner_name(std::string id) {
  const std::string_view suffix = "kConfigDefault";
  return id.ends_with(suffix) ? id.erase(id.size() - suffix.size()) : id;
}

Value planners_of(const Message& pipelines) {
  if (pipelines["parallel_pipelines"].in_use()) {
    pipelines["parallel_pipelines"].fail(
        "'parallel_pipelines' is not supported; remove it, or give the group its own 'planners'");
  }
  Value::Array planners;
  for (const Message& label : pipelines.required("pipelines").items()) {
    const Message pipeline = pipelines.required(label.text());
    pipeline.allow({"name", "planners"});
    const std::string adapter = pipeline.required("name").text();
    for (const Message& id : pipeline.required("planners").items()) {
      Value& planner = planners.emplace_back(Value::Object{
          {"adapter", adapter}, {"planner", planner_name(id.text())}, {"variant", label.text()}});
      if (adapter == "ompl") {  // MoveIt's default pipeline for it
        planner.set("stages",
                    Value::Array{"workspace_bounds", "check_start_bounds", "check_start_collision",
                                 "shortcut", "interpolate", "time_parameterization"});
      }
    }
  }
  return planners;
}

// Its lines are those of another file than the suite.
Value without_lines(const Value& value) {
  if (value.is_array()) {
    Value::Array items;
    for (const Value& item : value.items()) {
      items.push_back(without_lines(item));
    }
    return items;
  }
  Value copy = value;
  for (std::size_t i = 0; value.is_object() && i < value.members().size(); ++i) {
    copy.set(value.members()[i].first, without_lines(value.members()[i].second));
  }
  copy.set_line(0);
  return copy;
}

}  // namespace

Value moveit_benchmark_keys(const Group& group) {
  const Document document(group, group.keys()["moveit_benchmark"]);
  const Message file = unwrapped(document.message());
  file.allow({"parameters", "planning_pipelines", "warehouse"});
  file["warehouse"].allow({"host", "port", "scene_name"});
  if (const Message name = file["warehouse"]["scene_name"];
      name.in_use() && group.keys()["scene"].is_null()) {
    name.fail("there is no database; give the scene " + quote(name.text()) +
              " as the group's 'scene'");
  }
  const Message parameters = file.required("parameters");
  parameters.allow({"name", "group", "runs", "timeout", "output_directory", "queries_regex",
                    "start_states_regex", "goal_constraints_regex", "path_constraints_regex",
                    "trajectory_constraints_regex", "workspace", "goal_offset", "predefined_poses",
                    "predefined_poses_group"});
  Value patterns = Value::Object{{"queries", ".*"}};
  for (const std::string kind : {"queries", "start_states", "goal_constraints", "path_constraints",
                                 "trajectory_constraints"}) {
    if (parameters[kind + "_regex"].given() || kind != "queries") {
      patterns.set(kind, parameters[kind + "_regex"].text());
    }
  }
  Value keys = Value::Object{{"runs", parameters["runs"].number(10)},
                             {"timeout_s", parameters["timeout"].number(10)},
                             {"select", patterns}};
  for (const char* key :
       {"group", "workspace", "goal_offset", "predefined_poses", "predefined_poses_group"}) {
    if (parameters[key].in_use()) {
      keys.set(key, without_lines(parameters[key].value()));
    }
  }
  if (group.keys()["planners"].is_null()) {
    keys.set("planners", planners_of(file.required("planning_pipelines")));
  }
  return keys;
}

}  // namespace opbench::motion
