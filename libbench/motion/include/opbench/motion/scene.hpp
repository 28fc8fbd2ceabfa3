// What surrounds the robot: MoveIt's PlanningScene.
#pragma once

#include <opbench/motion/robot.hpp>
#include <opbench/value.hpp>

namespace opbench::motion {

/// Something that can collide. Its shapes are in the frame of its link.
struct Body {
  enum class Kind { link, attached, obstacle };

  std::string name = {};
  Kind kind = Kind::obstacle;
  LinkIndex link = 0;
  std::vector<Shape> shapes = {};
  std::vector<std::string> touch_links = {};
};

struct RobotState {
  JointValues joints = {};
  std::vector<Body> attached = {};
  Value attached_messages = {};  ///< the same objects as they were written
};

struct Scene {
  RobotState state = {};
  std::vector<Body> obstacles = {};
  std::map<std::string, Pose> frames = {};  ///< those that never move, seen from the root link
  std::map<NamePair, bool> allowed = {};    ///< the matrix, with each pair in both orders
  std::map<std::string, bool> allowed_by_default = {};
};

/// Reads MoveIt's text format if the name ends in .scene, and otherwise its message in YAML.
Scene read_scene(const Text& text, const Robot& robot, MeshFiles& meshes);

}  // namespace opbench::motion
