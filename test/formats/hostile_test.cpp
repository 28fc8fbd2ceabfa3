#include "classical/pddl.hpp"
#include "formats/formats.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <opbench/text.hpp>

#include <boost/algorithm/hex.hpp>
#include <zlib.h>

#include <random>

namespace opbench::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mib = std::size_t{1} << 20;

// Any other exception fails the test.
bool is_refused(const FileFormat& format, const TempDir& dir, const std::string& content) {
  try {
    read_as(format, dir.path(), content);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

std::string damaged(std::string text, std::mt19937& random) {
  const std::size_t at = random() % text.size();
  const std::size_t length = 1 + random() % 12;
  const std::string elsewhere = text.substr(random() % text.size(), length);
  return text.replace(at, random() % 2 * length, random() % 3 == 0 ? "" : elsewhere);
}

std::string numbers(std::size_t count) { return "[" + repeat("{1}, ", count) + "]"; }

std::string suite_of(const std::string& groups) { return "name: s\ngroups:\n" + groups; }

std::string mapf_group(const std::string& keys) {
  return "  - {adapter: mapf, planners: [lacam], " + keys + "}\n";
}

std::string motion_group(const std::string& keys) {
  return "  - {adapter: ompl, planners: [RRT], robot: {urdf: crane.urdf, srdf: crane.srdf, group: "
         "all}, " +
         keys + "}\n";
}

// A binary octree in which all 8^depth cells are occupied.
std::string full_octree(int depth) {
  return depth == 1 ? "\xAA\xAA" : "\xFF\xFF" + repeat(full_octree(depth - 1), 8);
}

// A scene with these bytes as its octomap, compressed as Robowflex does.
std::string octomap(const std::string& bytes) {
  uLongf size = ::compressBound(bytes.size());
  std::string packed(size, '\0');
  ::compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  packed.resize(size);
  return "world: {octomap: {octomap: {id: OcTree, binary: true, resolution: 0.1, data: '" +
         boost::algorithm::hex(packed) + "'}}}";
}

struct Excess {
  std::string file;
  std::string content;
  std::string refusal;
  std::size_t size = 0;  ///< to which zeros fill the file up
};

std::vector<Excess> excesses() {
  const std::string goals =
      "{" + repeat("g{0}: {{joint_constraints: [{{joint_name: slew}}]}}, ", 2000) + "}";
  const std::string too_many = "more than 10000000 runs";
  return {
      {"suite.yaml", "", "limit of 16 MiB", 17 * mib},
      {"suite.yaml", std::string(15 * mib, '['), "deeper than 64"},
      {"suite.yaml", repeat("- ", 7 * mib), "deeper than 64"},
      {"suite.json", std::string(15 * mib, '['), "deeper than 64"},
      {"suite.yaml", "- &a0 [x, x]\n" + repeat("- &a{1} [*a{0}, *a{0}]\n", 40),
       "aliases expand past"},
      {"suite.yaml", repeat("&a{0} [", 60) + numbers(300'000) + std::string(60, ']'),
       "expected a mapping"},
      {"suite.yaml", suite_of(mapf_group("grid_sizes: [8], runs: 1000000, repetitions: 11")),
       too_many},
      {"suite.yaml",
       suite_of(mapf_group("grid_sizes: " + numbers(4000) + ", agent_counts: " + numbers(4000))),
       too_many},
      {"suite.yaml",
       suite_of(repeat(
           R"(  - {{adapter: mapf, planners: [p{0}], scenarios: [yard.scen], repetitions: 1000000}})"
           "\n",
           4)),
       too_many},
      {"suite.yaml", suite_of(mapf_group("grid_sizes: [2048], runs: 10000")), "more than 8 GiB"},
      {"suite.yaml",
       suite_of(motion_group("goal_constraints: " + goals + ", path_constraints: " + goals)),
       too_many},
      {"suite.yaml", suite_of(motion_group("select: {queries: '" + std::string(mib, '(') + "'}")),
       "at most 4096 characters"},
      {"domain.pddl", "", "limit of 1024 MiB", 1025 * mib},
      {"domain.pddl", std::string(16 * mib, '('), "deeper than the limit of 500"},
      {"domain.pddl", "(define (domain d) (:types " + repeat("t{0} - t{1} ", 100'000) + "))",
       "limit of 10000"},
      {"plan.txt", "", "limit of 1024 MiB", 1025 * mib},
      {"yard.map", "type octile\nheight 16385\nwidth 1\nmap\n", "from 1 to 16384"},
      {"yard.map", "type octile\nheight 16384\nwidth 16384\nmap\n",
       "ends after 0 of its 16384 rows"},
      {"moves.paths", "150000000w\n150000000w\n", "more than 200000000 steps"},
      {"moves.paths",
       "schedule:\n" +
           repeat("  agent{0}: [{{x: 0, y: 0, t: 0}}, {{x: 0, y: 0, t: 150000000}}]\n", 2),
       "more than 200000000 steps"},
      {"instances.txt", "", "limit of 16 MiB", 17 * mib},
      {"scene.yaml", octomap(std::string(65 * mib, '\0')), "over 64 MiB"},
      {"scene.yaml", octomap(full_octree(7)), "at most 2000000 occupied cells"},
      {"crane.urdf", repeat("<robot>", mib), "DEPTH"},
      {"crane.urdf", "<robot>" + repeat("<link name='l{0}'/>", 5000) + "</robot>",
       "at most 4096 links"},
      {"crane.srdf",
       "<robot>" + repeat("<group name='g{0}'><group name='g{1}'/></group>", 100'000) + "</robot>",
       "at most 1024 groups"},
      {"scene.yaml", std::string(64 * mib, '['), "deeper than 64"},
      {"trajectory.yaml", R"({"points":)" + std::string(64 * mib, '['), "deeper than 64"},
      {"rows.jsonl", "{", "limit of 256 MiB", 1025 * mib},
      {"rows.jsonl", R"({"a":)" + std::string(16 * mib, '[') + "\n", "nested too deeply"},
      {"rows.csv", "planner,outcome\n", "limit of 1024 MiB", 1025 * mib},
  };
}

// A command that reads the file.
std::vector<std::string> command_for(const std::string& file, const TempDir& dir) {
  const std::vector<std::vector<std::string>> commands{
      {"validate", "classical", dir / "domain.pddl", dir / "problem.pddl", dir / "plan.txt"},
      {"validate", "mapf", dir / "yard.map", dir / "yard.scen", dir / "moves.paths"},
      {"validate", "motion", dir / "crane.urdf", dir / "crane.srdf", dir / "scene.yaml",
       dir / "request.yaml", dir / "trajectory.yaml"}};
  for (const std::vector<std::string>& command : commands) {
    if (std::ranges::count(command, (dir / file).string()) != 0) {
      return command;
    }
  }
  if (file == "instances.txt") {
    return {"run", "--dry-run", dir / "instances-suite.yaml"};
  }
  return file.starts_with("suite") ? std::vector<std::string>{"run", "--dry-run", dir / file}
                                   : std::vector<std::string>{"report", dir / file};
}

}  // namespace

TEST_CASE("input past a limit is refused in little time and memory") {
  SKIP_WITHOUT_ADDRESS_LIMIT();
  for (const Excess& excess : excesses()) {
    CAPTURE(excess.file, excess.content.substr(0, 100));
    const TempDir dir;
    copy_samples(dir.path());
    fs::resize_file(dir.write(excess.file, excess.content),
                    std::max(excess.size, excess.content.size()));
    const Finished finished = opbench_within(512, command_for(excess.file, dir));
    CHECK(finished.code == 2);
    CHECK_THAT(finished.err, contains(excess.file) && contains(excess.refusal));
  }
}

TEST_CASE("a repeated move takes no more memory than its steps need") {
  SKIP_WITHOUT_ADDRESS_LIMIT();
  const TempDir dir;
  copy_samples(dir.path());
  dir.write("moves.paths", "2d2r34000000w\n");  // 260 MiB of cells
  CHECK(opbench_within(512, command_for("moves.paths", dir)).code == 0);
}

TEST_CASE("what the fuzzer has found is refused") {
  for (const fs::path& folder : fs::directory_iterator(source_dir() / "test/formats/findings")) {
    const TempDir dir;
    copy_samples(dir.path());
    for (const fs::path& finding : fs::directory_iterator(folder)) {
      CAPTURE(finding);
      CHECK(is_refused(format_named(folder.filename()), dir, read_bytes(finding)));
    }
  }
}

TEST_CASE("a damaged file of any format is read or refused") {
  std::mt19937 random(1);
  for (const FileFormat& format : formats()) {
    const TempDir dir;
    copy_samples(dir.path());
    const std::string text = read_bytes(dir / format.samples.front());
    int refused = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const std::string content = damaged(text, random);
      CAPTURE(format.name, content);
      refused += is_refused(format, dir, content) ? 1 : 0;
    }
    CHECK(refused > 20);
  }
}

TEST_CASE("damaged output of Slurm, templates and logs are read or refused") {
  std::mt19937 random(1);
  for (const FileFormat& format : other_texts()) {
    const TempDir dir;
    copy_samples(dir.path());
    const std::string text = read_bytes(dir / format.samples.front());
    CHECK_FALSE(is_refused(format, dir, text));
    for (int trial = 0; trial < 100; ++trial) {
      const std::string content = damaged(text, random);
      CAPTURE(format.name, content);
      CHECK_NOTHROW(is_refused(format, dir, content));
    }
  }
}

}  // namespace opbench::test
