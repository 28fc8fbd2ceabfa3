// The validator against urdfdom's reading of a robot and Orocos KDL's forward kinematics.
#include "support/catch.hpp"
#include "support/random_robot.hpp"

#include <kdl/chainfksolverpos_recursive.hpp>
#include <urdf_parser/urdf_parser.h>

namespace opbench::test {
namespace {

using Positions = std::map<std::string, double>;

KDL::Frame reference_pose(const urdf::ModelInterface& model, const std::string& link,
                          const Positions& positions) {
  std::vector<const urdf::Joint*> joints;
  for (auto at = model.getLink(link); at->parent_joint; at = at->getParent()) {
    joints.insert(joints.begin(), at->parent_joint.get());
  }
  KDL::Chain chain;
  KDL::JntArray values(static_cast<unsigned>(joints.size()));
  for (const urdf::Joint* joint : joints) {
    const auto& [place, turn] = joint->parent_to_joint_origin_transform;
    const KDL::Frame origin(KDL::Rotation::Quaternion(turn.x, turn.y, turn.z, turn.w),
                            {place.x, place.y, place.z});
    KDL::Joint moving(KDL::Joint::None);
    if (joint->type != urdf::Joint::FIXED) {
      const auto& mimic = joint->mimic;
      values(chain.getNrOfJoints()) =
          mimic ? mimic->multiplier * positions.at(mimic->joint_name) + mimic->offset
                : positions.at(joint->name);
      moving = KDL::Joint(
          origin.p, origin.M * KDL::Vector(joint->axis.x, joint->axis.y, joint->axis.z),
          joint->type == urdf::Joint::PRISMATIC ? KDL::Joint::TransAxis : KDL::Joint::RotAxis);
    }
    chain.addSegment(KDL::Segment(moving, origin));
  }
  values.data.conservativeResize(chain.getNrOfJoints());
  KDL::Frame pose;
  REQUIRE(KDL::ChainFkSolverPos_recursive(chain).JntToCart(values, pose) == 0);
  return pose;
}

// Constraints with no tolerance: the validator lets 0.00001 pass.
std::string pose_goal(const urdf::ModelInterface& model, const Positions& positions, double error) {
  std::string points;
  std::string turns;
  for (const auto& [link, unused] : model.links_) {
    const KDL::Frame pose = reference_pose(model, link, positions);
    std::array<double, 4> turn{};
    pose.M.GetQuaternion(turn[0], turn[1], turn[2], turn[3]);
    points += fmt::format(
        "{{link_name: {}, constraint_region: {{primitives: [{{type: sphere, dimensions: [0]}}], "
        "primitive_poses: [{{position: [{}, {}, {}]}}]}}}},",
        link, pose.p.x() + error, pose.p.y(), pose.p.z());
    turns += fmt::format("{{link_name: {}, orientation: [{}]}},", link, fmt::join(turn, ", "));
  }
  return fmt::format("{{position_constraints: [{}], orientation_constraints: [{}]}}", points,
                     turns);
}

void check_random_state(RandomRobot& dir, motion::Inputs inputs) {
  const motion::Task task = motion::read_task(inputs);
  const auto model = urdf::parseURDFFile(inputs.at("urdf"));
  Positions positions;
  for (motion::LinkIndex i = 0; i < task.start.size(); ++i) {
    positions[task.robot.links[i].joint.name] = task.start[i];
  }
  std::string waypoint;
  Value::Array names;
  Value::Array values;
  for (std::size_t i = 0; i < task.joints.size(); ++i) {
    const motion::Joint& joint = task.joint(i);
    positions[joint.name] = dir.between(std::max(-7.0, joint.lower), std::min(7.0, joint.upper));
    waypoint += fmt::format("{} ", positions[joint.name]);
  }
  for (const motion::Link& link : task.robot.links) {
    for (const motion::Link& other : task.robot.links) {
      inputs["allow"] += fmt::format("{}:{},", link.name, other.name);
    }
    if (link.joint.is_active()) {
      names.emplace_back(link.joint.name);
      values.emplace_back(positions[link.joint.name]);
    }
  }
  inputs["scene"] = dir.write("empty.yaml", "{}");
  for (const double error : {0.0, 2e-5}) {
    inputs["request"] = dir.write(
        "pose.yaml",
        fmt::format("group_name: {}\nstart_state: {{joint_state: {{name: {}, position: {}}}}}\n"
                    "goal_constraints: [{}]",
                    task.query.group, Value(names).json(), Value(values).json(),
                    pose_goal(*model, positions, error)));
    const Verdict verdict = validator_of(inputs)->check({"path", waypoint});
    INFO(verdict.reason);
    CHECK(verdict.valid == (error == 0));
  }
}

}  // namespace

TEST_CASE("the links of random robots are where KDL puts them") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    RandomRobot dir(seed);
    check_random_state(dir, dir.inputs());
  }
}

TEST_CASE("the links of the corpus's robots are where KDL puts them") {
  SKIP_WITHOUT_CORPUS();
  RandomRobot dir(0);
  const auto root = corpus() / "motion";
  for (const auto& [urdf, srdf, problems] : std::vector<std::array<std::string, 3>>{
           {"moveit_resources_panda_description/urdf/panda.urdf", "panda/panda.srdf", "box_panda"},
           {"ur5/ur5_spherized.urdf", "ur5/ur5.srdf", "box_ur5"}}) {
    for (int trial = 0; trial < 5; ++trial) {
      check_random_state(dir, {{"urdf", root / "robots" / urdf},
                               {"srdf", root / "robots" / srdf},
                               {"scene", root / "problems" / problems / "scene0001.yaml"},
                               {"request", root / "problems" / problems / "request0001.yaml"}});
    }
  }
}

}  // namespace opbench::test
