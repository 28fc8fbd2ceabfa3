#include "formats/messages.hpp"

namespace opbench::motion {
namespace {

// An empty scene knows the frames of the links that are fixed to the root.
Scene empty_scene(const Robot& robot) {
  Scene scene{.frames = {{robot.world_frame, {}}, {robot.links[0].name, {}}}};
  for (const Link& link : robot.links) {
    const auto parent = scene.frames.find(robot.links[link.parent].name);
    if (link.joint.kind == Joint::Kind::fixed && parent != scene.frames.end()) {
      scene.frames[link.name] = parent->second * link.joint.origin;
    }
  }
  return scene;
}

void read_matrix(const Message& matrix, Scene& scene) {
  matrix.allow({"entry_names", "entry_values", "default_entry_names", "default_entry_values"});
  const std::vector<Message> names = matrix["entry_names"].items();
  const std::vector<Message> rows = matrix["entry_values"].items();
  if (rows.size() != names.size()) {
    matrix.fail("the matrix needs one row for each name");
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto row = (rows[i].value().is_object() ? rows[i]["enabled"] : rows[i]).items();
    if (row.size() != names.size()) {
      rows[i].fail("a row of the matrix needs one entry for each name");
    }
    for (std::size_t j = 0; j < row.size(); ++j) {
      const NamePair pair{names[i].text(), names[j].text()};
      scene.allowed[{pair.second, pair.first}] = row[j].flag();
      if (scene.allowed.try_emplace(pair, row[j].flag()).first->second != row[j].flag()) {
        row[j].fail("the matrix both allows and forbids " + quote(pair.first) + " with " +
                    quote(pair.second));
      }
    }
  }
  const std::vector<Message> default_names = matrix["default_entry_names"].items();
  const std::vector<Message> defaults = matrix["default_entry_values"].items();
  if (defaults.size() != default_names.size()) {
    matrix.fail("the matrix needs one default for each of 'default_entry_names'");
  }
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    scene.allowed_by_default[default_names[i].text()] = defaults[i].flag();
  }
}

void require_plain_links(const Message& scene, const std::string& quantity, double neutral) {
  for (const Message& link : scene["link_" + quantity].items()) {
    link.allow({"link_name", quantity});
    if (link[quantity].number(neutral) != neutral) {
      link.fail(quote("link_" + quantity) + " is not supported");
    }
  }
}

}  // namespace

Frame read_frame(const Message& message, const Scene& scene) {
  const std::string name = message.frame_id();
  if (name.empty()) {
    return {};
  }
  if (!scene.frames.contains(name)) {
    message["header"].fail("the frame " + quote(name) + " is unknown, or moves with the robot" +
                           suggest(name, keys_of(scene.frames)));
  }
  return {name, scene.frames.at(name)};
}

Scene read_scene(const Message& message, const Robot& robot, MeshFiles& meshes) {
  message.allow({"name", "robot_model_name", "robot_state", "fixed_frame_transforms",
                 "allowed_collision_matrix", "link_padding", "link_scale", "object_colors", "world",
                 "is_diff"});
  require_plain_links(message, "padding", 0);
  require_plain_links(message, "scale", 1);
  Scene scene = empty_scene(robot);
  scene.state = read_robot_state(message["robot_state"], robot, meshes);
  read_matrix(message["allowed_collision_matrix"], scene);
  // MoveIt stores these the other way round from tf: the header names the frame that is placed.
  for (const Message& fixed : message["fixed_frame_transforms"].items()) {
    fixed.allow({"header", "child_frame_id", "transform"});
    const std::string base = fixed["child_frame_id"].text();
    if (!scene.frames.contains(base)) {
      fixed.fail("'child_frame_id' must be a known frame such as " + quote(robot.world_frame) +
                 ", not " + quote(base));
    }
    scene.frames.emplace(fixed.frame_id(), scene.frames.at(base) * fixed["transform"].pose());
  }
  const Message world = message["world"];
  world.allow({"collision_objects", "octomap"});
  world["octomap"].allow({"header", "origin", "octomap"});
  if (!world["octomap"]["octomap"]["data"].items().empty()) {
    world["octomap"].fail("'octomap' is not supported");
  }
  for (const Message& object : world["collision_objects"].items()) {
    scene.obstacles.push_back(
        read_object(object, read_frame(object, scene).pose, meshes, scene.frames));
  }
  return scene;
}

Scene read_scene(const Text& text, const Robot& robot, MeshFiles& meshes) {
  if (lower_case(text.name()).ends_with(".scene")) {
    Scene scene = empty_scene(robot);
    add_scene_text(scene, text);
    return scene;
  }
  const Value document = Value::parse_yaml(text);
  if (document.is_null()) {
    throw InputError(text.name(), 0, "is empty; a scene with nothing in it is {}");
  }
  return read_scene(Message(document, text.name()), robot, meshes);
}

}  // namespace opbench::motion
