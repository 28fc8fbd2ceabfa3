// A robot as its URDF and SRDF describe it.
#pragma once

#include <opbench/motion/geometry.hpp>
#include <opbench/text.hpp>

#include <limits>
#include <optional>
#include <set>
#include <utility>

namespace opbench::motion {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// A link and the joint above it have one index. The root's is 0, and parents come first.
using LinkIndex = std::size_t;

/// One position for each link's joint. Those of fixed and mimic joints are not used.
using State = std::vector<double>;

/// Positions of some of the joints.
using JointValues = std::map<LinkIndex, double>;

struct Joint {
  enum class Kind { fixed, revolute, continuous, prismatic };

  /// Its position is `multiplier` times the leader's, plus `offset`. A leader mimics nothing.
  struct Mimic {
    LinkIndex leader = 0;
    double multiplier = 1;
    double offset = 0;
  };

  std::string name = {};
  Kind kind = Kind::fixed;
  Pose origin = {};
  Vector axis = {1, 0, 0};
  double lower = -unlimited;
  double upper = unlimited;
  double max_velocity = unlimited;
  double max_acceleration = unlimited;
  std::optional<Mimic> mimic = {};

  [[nodiscard]] bool is_active() const { return kind != Kind::fixed && !mimic; }
};

struct Link {
  std::string name = {};
  LinkIndex parent = 0;
  Joint joint = {};
  std::vector<Shape> shapes = {};
};

using NamePair = std::pair<std::string, std::string>;

struct Robot {
  std::vector<Link> links = {};
  std::map<std::string, std::vector<LinkIndex>> groups = {};  ///< their active joints, in order
  std::map<std::string, std::map<std::string, JointValues>> poses = {};  ///< by group, then name
  std::vector<NamePair> disabled_pairs = {};
  std::set<std::string> mobile_groups = {};  ///< those that move the virtual joint
  std::string virtual_joint = {};
  std::string world_frame = "world";  ///< it coincides with the root link

  /// These throw InputError, with a suggestion, for an unknown name.
  [[nodiscard]] LinkIndex link(std::string_view name) const;
  [[nodiscard]] LinkIndex joint(std::string_view name) const;
  [[nodiscard]] const std::vector<LinkIndex>& group(const std::string& name) const;

  /// Each joint at zero, or in the middle of its limits if they exclude zero.
  [[nodiscard]] State default_state() const;
};

/// These throw InputError with file and line, also for what they do not support.
Robot read_urdf(const Text& urdf, MeshFiles& meshes);
void add_srdf(Robot& robot, const Text& srdf);
void add_joint_limits(Robot& robot, const Text& yaml);  ///< MoveIt's joint_limits.yaml

}  // namespace opbench::motion
