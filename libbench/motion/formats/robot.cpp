#include "formats/message.hpp"

#include <opbench/motion/robot.hpp>

namespace opbench::motion {
namespace {

template <class NameOf>
LinkIndex index_of(const Robot& robot, const std::string& kind, std::string_view name,
                   NameOf name_of) {
  std::vector<std::string> known;
  for (LinkIndex i = 0; i < robot.links.size(); ++i) {
    if (const std::string& candidate = name_of(robot.links[i]); !candidate.empty()) {
      if (candidate == name) {
        return i;
      }
      known.push_back(candidate);
    }
  }
  throw InputError("the robot has no " + kind + " " + quote(name) + suggest(name, known));
}

}  // namespace

LinkIndex Robot::link(std::string_view name) const {
  return index_of(*this, "link", name, [](const Link& link) { return link.name; });
}

LinkIndex Robot::joint(std::string_view name) const {
  return index_of(*this, "joint", name, [](const Link& link) { return link.joint.name; });
}

const std::vector<LinkIndex>& Robot::group(const std::string& name) const {
  const auto found = groups.find(name);
  if (found == groups.end()) {
    throw InputError("the robot has no group " + quote(name) + suggest(name, keys_of(groups)));
  }
  if (mobile_groups.contains(name)) {
    throw InputError("the group " + quote(name) + " moves the virtual joint " +
                     quote(virtual_joint) + ", which is not supported");
  }
  if (found->second.empty()) {
    throw InputError("the group " + quote(name) + " has no joint that moves");
  }
  return found->second;
}

State Robot::default_state() const {
  State state;
  for (const Link& link : links) {
    const Joint& joint = link.joint;
    state.push_back(joint.lower <= 0 && joint.upper >= 0 ? 0 : (joint.lower + joint.upper) / 2);
  }
  return state;
}

void add_joint_limits(Robot& robot, const Text& yaml) {
  const Value document = Value::parse_yaml(yaml);
  const Message file(document, yaml.name());
  // The default factors are for MoveIt's interactive interfaces; a request has its own.
  file.allow(
      {"joint_limits", "default_velocity_scaling_factor", "default_acceleration_scaling_factor"});
  for (const auto& [name, limits] : file.required("joint_limits").members()) {
    limits.allow({"has_position_limits", "min_position", "max_position", "has_velocity_limits",
                  "max_velocity", "has_acceleration_limits", "max_acceleration", "max_jerk"},
                 {"has_jerk_limits"});
    Joint& joint = robot.links[limits.located([&, &n = name] { return robot.joint(n); })].joint;
    if (limits["has_position_limits"].flag()) {
      joint.lower = limits["min_position"].number(joint.lower);
      joint.upper = limits["max_position"].number(joint.upper);
      if (joint.kind == Joint::Kind::continuous || joint.lower > joint.upper) {
        limits.fail("these position limits do not fit the joint " + quote(name));
      }
    }
    if (limits["has_velocity_limits"].flag()) {
      joint.max_velocity = limits.required("max_velocity").positive();
    }
    if (limits["has_acceleration_limits"].flag()) {
      joint.max_acceleration = limits.required("max_acceleration").positive();
    }
  }
}

}  // namespace opbench::motion
