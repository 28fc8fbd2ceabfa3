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

  /// As in MoveIt, a link's padding and scale count against obstacles only. If they have changed
  /// `shapes`, these are the shapes that count against the rest of the robot.
  std::vector<Shape> unpadded = {};
};

/// A frame that is fixed to a link.
struct Frame {
  std::string name = {};
  Pose pose = {};      ///< in that link
  LinkIndex link = 0;  ///< in a Task, the root for every frame that the group does not move
};

struct RobotState {
  JointValues joints = {};
  std::vector<Body> attached = {};
  Value attached_messages = {};              ///< the same objects as they were written
  std::map<std::string, Frame> frames = {};  ///< of the attached objects, and their subframes
  JointValues velocities = {};               ///< those that are not zero

  /// It only changes the scene's state, so the objects that are attached there stay, except for
  /// those in `detached`.
  bool is_diff = true;
  std::set<std::string> detached = {};
};

struct Padding {
  double scale = 1;
  double padding = 0;
};

struct Scene {
  RobotState state = {};
  std::vector<Body> obstacles = {};
  std::map<std::string, Pose> frames =
      {};                                 ///< of the world and its objects, seen from the root link
  std::map<NamePair, bool> allowed = {};  ///< the matrix, with each pair in both orders
  std::map<std::string, bool> allowed_by_default = {};
  std::map<LinkIndex, Padding> paddings = {};
};

/// Reads MoveIt's text format if the name ends in .scene, and otherwise its message in YAML.
Scene read_scene(const Text& text, const Robot& robot, MeshFiles& meshes);

}  // namespace opbench::motion
