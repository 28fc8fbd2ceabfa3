// A constraint's `weight` only ranks states that break it, so it is accepted and plays no part.
#include "formats/messages.hpp"

namespace opbench::motion {
namespace {

LinkIndex constrained_link(const Message& message, const Robot& robot) {
  const Message name = message.required("link_name");
  return name.located([&] { return robot.link(name.text()); });
}

JointConstraint read_joint(const Message& message, const Robot& robot) {
  message.allow({"joint_name", "position", "tolerance_above", "tolerance_below", "weight"});
  const Message name = message.required("joint_name");
  const LinkIndex joint = name.located([&] { return robot.joint(name.text()); });
  if (!robot.links[joint].joint.is_active()) {
    name.fail("a constraint on the fixed or mimic joint " + quote(name.text()) +
              " is not supported");
  }
  return {joint, message["position"].number(), message["tolerance_above"].not_negative(),
          message["tolerance_below"].not_negative()};
}

PositionConstraint read_position(const Message& message, const Context& context) {
  message.allow({"header", "link_name", "target_point_offset", "constraint_region", "weight"});
  const Message region = message.required("constraint_region");
  region.allow({"primitives", "primitive_poses"}, {"meshes", "mesh_poses"});
  PositionConstraint constraint{
      constrained_link(message, context.robot), message["target_point_offset"].vector(),
      read_frame(message, context.scene), read_shapes(region, context.meshes)};
  for (const Shape& shape : constraint.region) {
    if (shape.kind == Shape::Kind::cone) {
      region.fail("a cone as a constraint's region is not supported");
    }
  }
  return constraint;
}

OrientationConstraint read_orientation(const Message& message, const Context& context) {
  message.allow({"header", "link_name", "orientation", "absolute_x_axis_tolerance",
                 "absolute_y_axis_tolerance", "absolute_z_axis_tolerance", "parameterization",
                 "weight"});
  const double parameterization = message["parameterization"].number();
  if (parameterization != 0 && parameterization != 1) {
    message["parameterization"].fail("'parameterization' must be 0 or 1");
  }
  return {constrained_link(message, context.robot),
          read_frame(message, context.scene),
          message.required("orientation").rotation(),
          {message["absolute_x_axis_tolerance"].not_negative(),
           message["absolute_y_axis_tolerance"].not_negative(),
           message["absolute_z_axis_tolerance"].not_negative()},
          parameterization == 1};
}

std::vector<Constraints> read_targets(const Message& list, const Context& context) {
  std::vector<Constraints> targets;
  for (const Message& item : list.items()) {
    if (targets.emplace_back(read_constraints(item, context)).empty()) {
      item.fail("it constrains nothing");
    }
  }
  return targets;
}

double read_scale(const Message& factor) {
  if (factor.not_negative() > 1) {
    factor.fail("a scaling factor must be at most 1");
  }
  return factor.number() == 0 ? 1 : factor.number();
}

}  // namespace

Constraints read_constraints(const Message& message, const Context& context) {
  message.allow({"name", "joint_constraints", "position_constraints", "orientation_constraints"},
                {"visibility_constraints"});
  Constraints constraints;
  for (const Message& item : message["joint_constraints"].items()) {
    constraints.joints.push_back(read_joint(item, context.robot));
  }
  for (const Message& item : message["position_constraints"].items()) {
    constraints.positions.push_back(read_position(item, context));
  }
  for (const Message& item : message["orientation_constraints"].items()) {
    constraints.orientations.push_back(read_orientation(item, context));
  }
  return constraints;
}

std::vector<Constraints> read_trajectory_constraints(const Message& message,
                                                     const Context& context) {
  message.allow({"constraints"});
  return read_targets(message["constraints"], context);
}

Workspace read_workspace(const Message& message) {
  message.allow({"header", "frame_id", "min_corner", "max_corner"});
  Workspace workspace{
      message["min_corner"].vector(), message["max_corner"].vector(),
      message["frame_id"].given() ? message["frame_id"].text() : message.frame_id()};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (workspace.min_corner[axis] > workspace.max_corner[axis]) {
      message.fail("the workspace's 'min_corner' is above its 'max_corner'");
    }
  }
  return workspace;
}

Query read_query(const Message& message, const Context& context) {
  // As in MoveIt's benchmarks, the suite decides the planner, the attempts and the time.
  message.allow({"group_name", "start_state", "goal_constraints", "path_constraints",
                 "trajectory_constraints", "workspace_parameters", "max_velocity_scaling_factor",
                 "max_acceleration_scaling_factor", "pipeline_id", "planner_id",
                 "num_planning_attempts", "allowed_planning_time"},
                {"reference_trajectories", "cartesian_speed_limited_link",
                 "cartesian_speed_end_effector_link", "max_cartesian_speed", "smoothness_level"});
  Query query{message["group_name"].text(),
              read_robot_state(message["start_state"], context.robot, context.meshes),
              read_targets(message["goal_constraints"], context),
              read_constraints(message["path_constraints"], context),
              read_trajectory_constraints(message["trajectory_constraints"], context),
              read_workspace(message["workspace_parameters"]),
              read_scale(message["max_velocity_scaling_factor"]),
              read_scale(message["max_acceleration_scaling_factor"])};
  if (query.goals.empty() && query.trajectory.empty()) {
    message.fail("the request has neither 'goal_constraints' nor 'trajectory_constraints'");
  }
  return query;
}

Query read_query(const Text& text, const Robot& robot, const Scene& scene, MeshFiles& meshes) {
  const Value document = Value::parse_yaml(text);
  return read_query(Message(document, text.name()), {robot, scene, meshes});
}

}  // namespace opbench::motion
