// The plugin ABI is a promise: a plugin that was built once keeps loading.
#include "support/catch.hpp"
#include "support/corridor.hpp"

#include <opbench/planner.h>

#include <cstddef>

namespace opbench::test {
namespace {

std::filesystem::path headers() { return source_dir() / "libbench/core/include"; }

bool is_installed(const std::string& program) {
  return Process({"sh", "-c", "command -v " + program}).wait().code == 0;
}

#define OFFSET(type, member) offsetof(opbench_##type, member)

// A plugin with its own idea of the structs, as one built against another release would have.
// EXTRA is a member that this release does not know; without it, the structs end early.
constexpr const char* other_release = R"(
#include <stddef.h>
#include <stdint.h>
struct host { size_t size; void *should_stop, *elapsed_s; void (*offer)(const char*, size_t, double); };
#ifdef EXTRA
struct planner { size_t size; const char *name, *family; void* known[5]; char extra[64]; };
struct plugin { uint32_t abi; size_t size; const char* version; void* planners; void* solve; void* probe; char extra[64]; };
#define REST(...) __VA_ARGS__, "not for this host"
#else
struct planner { size_t size; const char *name, *family; };
struct plugin { uint32_t abi; size_t size; const char* version; void* planners; void* solve; };
#define REST(...)
#endif
static int32_t solve(void* request, struct host* host) { host->offer("opbench-mapf 1\n0 0 RR", 21, 2); return 0; }
/* What follows each struct would crash a host that read past its size. */
static struct { struct planner it; char after[64]; } planner = {{sizeof(struct planner), "p", "mapf", REST({0})}, "garbage garbage garbage garbage garbage garbage"};
static void* planners[] = {&planner, 0};
static struct { struct plugin it; char after[64]; } plugin = {{1, sizeof(struct plugin), "old", planners, solve, REST(0)}, "garbage garbage"};
void* opbench_plugin_entry(void) { return &plugin; }
)";

}  // namespace

TEST_CASE("the ABI's layout and numbers are pinned") {
  using Offsets = std::vector<std::size_t>;
  CHECK(OPBENCH_ABI_VERSION == 1);
  CHECK(Offsets{OFFSET(pair, name), OFFSET(pair, value), sizeof(opbench_pair)} ==
        Offsets{0, 8, 16});
  CHECK(Offsets{OFFSET(option, size), OFFSET(option, name), OFFSET(option, type),
                OFFSET(option, default_value),
                OFFSET(option, description)} == Offsets{0, 8, 16, 24, 32});
  CHECK(Offsets{OFFSET(planner, size), OFFSET(planner, name), OFFSET(planner, family),
                OFFSET(planner, description), OFFSET(planner, claims), OFFSET(planner, options),
                OFFSET(planner, heuristics),
                OFFSET(planner, stages)} == Offsets{0, 8, 16, 24, 32, 40, 48, 56});
  CHECK(Offsets{OFFSET(configuration, size), OFFSET(configuration, family),
                OFFSET(configuration, planner), OFFSET(configuration, heuristic),
                OFFSET(configuration, variant), OFFSET(configuration, options),
                OFFSET(configuration, directory), OFFSET(configuration, input_names),
                OFFSET(configuration, stages)} == Offsets{0, 8, 16, 24, 32, 40, 48, 56, 64});
  CHECK(Offsets{OFFSET(request, size), OFFSET(request, configuration), OFFSET(request, inputs),
                OFFSET(request, seed), OFFSET(request, timeout_s),
                OFFSET(request, memory_limit_mb)} == Offsets{0, 8, 16, 24, 32, 40});
  CHECK(Offsets{OFFSET(host, size), OFFSET(host, should_stop), OFFSET(host, elapsed_s),
                OFFSET(host, offer), OFFSET(host, metric), OFFSET(host, explain),
                OFFSET(host, version), OFFSET(host, claim), OFFSET(host, program),
                OFFSET(host, offer_draft), OFFSET(host, preload_libraries)} ==
        Offsets{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80});
  CHECK(Offsets{OFFSET(plugin, abi_version), OFFSET(plugin, size), OFFSET(plugin, version),
                OFFSET(plugin, planners), OFFSET(plugin, solve),
                OFFSET(plugin, probe)} == Offsets{0, 8, 16, 24, 32, 40});
  using Numbers = std::vector<int>;
  CHECK(Numbers{OPBENCH_CLAIM_OPTIMAL, OPBENCH_CLAIM_COMPLETE, OPBENCH_CLAIM_ANYTIME,
                OPBENCH_CLAIM_NONDETERMINISTIC, OPBENCH_CLAIM_GPU} == Numbers{1, 2, 4, 8, 16});
  CHECK(Numbers{OPBENCH_READY, OPBENCH_SKIPPED, OPBENCH_NOT_INSTALLED, OPBENCH_REFUSED} ==
        Numbers{0, 1, 2, 3});
  CHECK(Numbers{OPBENCH_FINISHED, OPBENCH_UNSOLVABLE, OPBENCH_FAILED, OPBENCH_OUT_OF_TIME,
                OPBENCH_OUT_OF_MEMORY} == Numbers{0, 1, 2, 3, 4});
  CHECK(Numbers{OPBENCH_OPTION_TEXT, OPBENCH_OPTION_INTEGER, OPBENCH_OPTION_NUMBER,
                OPBENCH_OPTION_BOOLEAN, OPBENCH_OPTION_JSON} == Numbers{0, 1, 2, 3, 4});
}

TEST_CASE("a plugin whose structs are shorter or longer than the host's runs") {
  const Corridor dir;
  const Finished built = Process({"cc", "-shared", "-fPIC", GENERATE("-DEXTRA", "-DSHORT"),
                                  dir.write("other.c", other_release), "-o", dir / "other.so"})
                             .wait();
  INFO(built.err);
  REQUIRE(built.code == 0);
  const Value row =
      dir.run(dir.suite("p", "seeds: [0]", "other"), {"--plugin-dir", dir.path()}).rows.at(0);
  CHECK(row["outcome"].text() == "solved");
  CHECK(row["plugin_version"].text() == "old");
}

TEST_CASE("the ABI's headers compile as C99 and C++17 with gcc and clang") {
  const std::string compiler = GENERATE("gcc", "clang-19");
  if (!is_installed(compiler)) {
    SKIP_TEST(compiler + " is not installed");
  }
  const TempDir dir;
  const auto c = dir.write("use.c", "#include <opbench/planner.h>\n");
  const auto cpp =
      dir.write("use.cpp",
                "#include <opbench/planner.hpp>\n"
                "static void solve(opbench::plugin::Run& run) { run.offer(run.input(\"map\")); }\n"
                "OPBENCH_PLUGIN(\"1\", {{\"p\", \"mapf\", solve}})\n");
  for (const auto& [standard, file] : {std::pair{"-std=c99", c}, {"-std=c++17", cpp}}) {
    const Finished compiled = Process({compiler, standard, "-fsyntax-only", "-Wall", "-Wextra",
                                       "-Wpedantic", "-Werror", "-I", headers(), file})
                                  .wait();
    INFO(compiled.err);
    CHECK(compiled.code == 0);
  }
}

}  // namespace opbench::test
