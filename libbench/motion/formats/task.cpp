#include "formats/place.hpp"

#include <opbench/motion/task.hpp>

#include <algorithm>
#include <cmath>

namespace opbench::motion {
namespace {

std::string optional_input(const Inputs& inputs, const std::string& name) {
  return inputs.contains(name) ? inputs.at(name) : "";
}

// The pairs in a text such as "a:b,c:d".
std::vector<NamePair> pairs_of(const Inputs& inputs, const std::string& name, char between) {
  const std::string list = optional_input(inputs, name);
  std::vector<NamePair> pairs;
  for (const std::string_view item : split(list, ",")) {
    const std::size_t middle = item.find(between);
    if (middle == std::string_view::npos) {
      throw InputError(quote(name) + " takes pairs such as a" + between + "b, not " + quote(item));
    }
    pairs.emplace_back(trim(item.substr(0, middle)), trim(item.substr(middle + 1)));
  }
  return pairs;
}

MeshFiles mesh_files(const Inputs& inputs) {
  const std::vector<NamePair> packages = pairs_of(inputs, "packages", '=');
  MeshFiles::Paths known;
  for (const auto& [name, file] : inputs) {
    if (name.starts_with(mesh_input)) {
      known.emplace(name.substr(mesh_input.size()), file);
    }
  }
  return MeshFiles({packages.begin(), packages.end()}, known);
}

std::vector<Body> bodies_of(const Robot& robot, const Scene& scene, const RobotState& start) {
  std::vector<Body> bodies;
  bodies.reserve(robot.links.size() + scene.obstacles.size());
  for (LinkIndex link = 0; link < robot.links.size(); ++link) {
    bodies.push_back({robot.links[link].name, Body::Kind::link, link, robot.links[link].shapes});
  }
  bodies.insert(bodies.end(), start.attached.begin(), start.attached.end());
  for (const Body& body : scene.state.attached) {
    if (std::ranges::count(start.attached, body.name, &Body::name) == 0) {
      bodies.push_back(body);
    }
  }
  bodies.insert(bodies.end(), scene.obstacles.begin(), scene.obstacles.end());
  std::set<std::string> names;
  for (const Body& body : bodies) {
    if (!names.insert(body.name).second) {
      throw InputError("two links or objects have the name " + quote(body.name));
    }
  }
  return bodies;
}

// MoveIt's order: an entry of the matrix, or else the SRDF, or else the defaults of both names.
bool scene_allows(const Scene& scene, const std::set<NamePair>& disabled, const NamePair& pair) {
  if (const auto entry = scene.allowed.find(pair); entry != scene.allowed.end()) {
    return entry->second;
  }
  const auto by_default = [&](bool value) {
    return std::ranges::any_of(std::array{&pair.first, &pair.second}, [&](const auto* name) {
      const auto entry = scene.allowed_by_default.find(*name);
      return entry != scene.allowed_by_default.end() && entry->second == value;
    });
  };
  return disabled.contains(pair) || (by_default(true) && !by_default(false));
}

bool is_held_by(const Body& object, const Body& other) {
  return object.kind == Body::Kind::attached && other.kind != Body::Kind::obstacle &&
         (object.link == other.link || std::ranges::count(object.touch_links, other.name) != 0);
}

std::set<NamePair> allowed_pairs(const Task& task, const Scene& scene,
                                 const std::vector<NamePair>& extra) {
  const std::set<NamePair> disabled(task.robot.disabled_pairs.begin(),
                                    task.robot.disabled_pairs.end());
  std::set<NamePair> allowed;
  const auto allow = [&](const std::string& a, const std::string& b) {
    allowed.emplace(a, b);
    allowed.emplace(b, a);
  };
  std::vector<std::string> names;
  for (const Body& a : task.bodies) {
    names.push_back(a.name);
    for (const Body& b : task.bodies) {
      if (a.kind == Body::Kind::obstacle && b.kind == Body::Kind::obstacle) {
        break;  // obstacles come last, and never collide with each other
      }
      if (scene_allows(scene, disabled, {a.name, b.name}) || is_held_by(a, b)) {
        allow(a.name, b.name);
      }
    }
  }
  for (const auto& [a, b] : extra) {
    for (const std::string& name : {a, b}) {
      if (std::ranges::count(names, name) == 0) {
        throw InputError("there is no link or object " + quote(name) + " to allow" +
                         suggest(name, names));
      }
    }
    allow(a, b);
  }
  return allowed;
}

}  // namespace

Waypoint Task::start_waypoint() const {
  Waypoint waypoint;
  waypoint.reserve(joints.size());
  for (const LinkIndex index : joints) {
    waypoint.push_back(start[index]);
  }
  return waypoint;
}

State start_state(const Robot& robot, const Scene& scene, const RobotState& start) {
  State state = robot.default_state();
  for (const JointValues* values : {&scene.state.joints, &start.joints}) {
    for (const auto& [joint, position] : *values) {
      state[joint] = position;
    }
  }
  return state;
}

Task make_task(Robot robot, const Scene& scene, Query query, const std::vector<NamePair>& allowed) {
  Task task{.robot = std::move(robot), .query = std::move(query)};
  if (task.query.group.empty()) {
    throw InputError("the request has no 'group_name', and no group is given");
  }
  task.joints = task.robot.group(task.query.group);
  task.start = start_state(task.robot, scene, task.query.start);
  task.bodies = bodies_of(task.robot, scene, task.query.start);
  task.allowed = allowed_pairs(task, scene, allowed);
  return task;
}

Task read_task(const Inputs& inputs) {
  MeshFiles meshes = mesh_files(inputs);
  Robot robot = read_urdf(Text::read(inputs.at("urdf")), meshes);
  add_srdf(robot, Text::read(inputs.at("srdf")));
  if (inputs.contains("limits")) {
    add_joint_limits(robot, Text::read(inputs.at("limits")));
  }
  const Scene scene = read_scene(Text::read(inputs.at("scene")), robot, meshes);
  Query query = read_query(Text::read(inputs.at("request")), robot, scene, meshes);
  if (inputs.contains("group")) {
    query.group = inputs.at("group");
  }
  const std::vector<NamePair> allowed = pairs_of(inputs, "allow", ':');
  Task task = Place(inputs.at("request"), 0).located([&] {
    return make_task(std::move(robot), scene, std::move(query), allowed);
  });
  if (inputs.contains("step")) {
    task.step = parse_number<double>(inputs.at("step")).value_or(0);
    if (std::isnan(task.step) || task.step < finest_step || task.step > coarsest_step) {
      throw InputError("the step must be from 0.00001 to 0.005, not " + quote(inputs.at("step")));
    }
  }
  return task;
}

}  // namespace opbench::motion
