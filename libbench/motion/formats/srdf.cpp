#include "formats/xml.hpp"

#include <opbench/motion/robot.hpp>

#include <set>

namespace opbench::motion {
namespace {

constexpr std::size_t max_groups = 1024;  // groups nest, and each level takes stack

using Joints = std::set<LinkIndex>;

LinkIndex link_of(const Robot& robot, const Element& element, const char* attribute) {
  const std::string name = element.text(attribute);
  return element.located([&] { return robot.link(name); });
}

LinkIndex joint_of(const Robot& robot, const Element& element) {
  const std::string name = element.text("name");
  return name == robot.virtual_joint ? 0 : element.located([&] { return robot.joint(name); });
}

// A chain may climb from its base to a link above both ends.
void add_chain(const Robot& robot, const Element& chain, Joints& joints) {
  LinkIndex base = link_of(robot, chain, "base_link");
  LinkIndex tip = link_of(robot, chain, "tip_link");
  while (base != tip) {
    LinkIndex& lower = base > tip ? base : tip;
    joints.insert(lower);
    lower = robot.links[lower].parent;
  }
}

class Groups {
 public:
  Groups(const Robot& robot, const Element& root) : robot_(robot) {
    for (const Element& group : root.children("group")) {
      if (!elements_.emplace(group.text("name"), group).second) {
        group.fail("there is a second group " + quote(group.text("name")));
      }
      if (elements_.size() > max_groups) {
        group.fail("a robot may have at most " + std::to_string(max_groups) + " groups");
      }
    }
  }

  const Joints& joints_of(const Element& mention) {
    const std::string name = mention.text("name");
    if (done_.contains(name)) {
      return done_.at(name);
    }
    if (!elements_.contains(name)) {
      mention.fail("there is no group " + quote(name));
    }
    if (!begun_.insert(name).second) {
      mention.fail("the group " + quote(name) + " contains itself");
    }
    elements_.at(name).allow({"chain", "link", "joint", "group", "passive_joint"});
    Joints joints;
    for (const Element& part : elements_.at(name).children()) {
      if (part.tag() == "chain") {
        add_chain(robot_, part, joints);
      } else if (part.tag() == "link") {
        joints.insert(link_of(robot_, part, "name"));
      } else if (part.tag() == "joint") {
        joints.insert(joint_of(robot_, part));
      } else if (part.tag() == "group") {
        joints.merge(Joints(joints_of(part)));
      }
    }
    return done_[name] = std::move(joints);
  }

 private:
  const Robot& robot_;
  std::map<std::string, Element> elements_;
  std::set<std::string> begun_;
  std::map<std::string, Joints> done_;
};

void add_groups(Robot& robot, const Element& root, bool base_moves) {
  Joints passive;
  std::vector<Element> parents = root.children("group");
  parents.push_back(root);
  for (const Element& parent : parents) {
    for (const Element& joint : parent.children("passive_joint")) {
      passive.insert(joint_of(robot, joint));
    }
  }
  Groups groups(robot, root);
  for (const Element& group : root.children("group")) {
    const Joints& joints = groups.joints_of(group);
    if (base_moves && joints.contains(0) && !passive.contains(0)) {
      robot.mobile_groups.insert(group.text("name"));
    }
    std::vector<LinkIndex>& active = robot.groups[group.text("name")];
    for (const LinkIndex joint : joints) {
      if (robot.links[joint].joint.is_active() && !passive.contains(joint)) {
        active.push_back(joint);
      }
    }
  }
}

}  // namespace

void add_srdf(Robot& robot, const Text& srdf) {
  tinyxml2::XMLDocument document;
  const Element root = Element::robot(document, srdf);
  root.allow({"group", "group_state", "virtual_joint", "end_effector", "passive_joint",
              "disable_collisions"});
  const std::optional<Element> base = root.child("virtual_joint");
  if (base) {
    robot.virtual_joint = base->text("name");
    robot.world_frame = base->text("parent_frame");
    if (link_of(robot, *base, "child_link") != 0) {
      base->fail("a virtual joint must carry the root link, " + quote(robot.links[0].name));
    }
  }
  add_groups(robot, root, base && base->text("type") != "fixed");
  for (const Element& state : root.children("group_state")) {
    state.allow({"joint"});
    JointValues& values = robot.poses[state.text("group")][state.text("name")];
    for (const Element& joint : state.children()) {
      if (const LinkIndex index = joint_of(robot, joint); robot.links[index].joint.is_active()) {
        values[index] = joint.number("value");
      }
    }
  }
  // One SRDF often serves several URDFs, so a pair may name a link that this one lacks.
  for (const Element& pair : root.children("disable_collisions")) {
    robot.disabled_pairs.emplace_back(pair.text("link1"), pair.text("link2"));
  }
}

}  // namespace opbench::motion
