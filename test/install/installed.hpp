#pragma once

#include "support/catch.hpp"
#include "support/process.hpp"

#ifdef OPBENCH_SANITIZE
#define SKIP_IF_SANITIZED() SKIP_TEST("a sanitized library only works in sanitized programs")
#else
#define SKIP_IF_SANITIZED()
#endif

namespace opbench::test {

/// Runs shell lines in a folder, and returns their output. Where the system allows it, the build
/// tree is covered by an empty folder meanwhile, as if it had been deleted.
inline std::string shell(const TempDir& dir, const std::string& lines,
                         bool without_build_tree = true) {
  std::vector<std::string> command{"bash", "-euc",
                                   R"(cd "$WORK"; PATH=$WORK/tree/bin:$PATH; )" + lines};
  if (without_build_tree &&
      Process({"unshare", "-rm", "mount", "-t", "tmpfs", "none", dir.path()}).wait().code == 0) {
    command.back().insert(0, R"(mount -t tmpfs none "$BUILD"; )");
    command.insert(command.begin(), {"unshare", "-rm"});
  }
  const Finished finished =
      Process(command, {"WORK=" + dir.path().string(), "BUILD=" + build_dir().string(),
                        "SOURCE=" + source_dir().string(), std::string("CXX=") + CXX_COMPILER,
                        "CMAKE_GENERATOR=Ninja"})
          .wait();
  INFO(lines + "\n" + finished.out + finished.err);
  REQUIRE(finished.code == 0);
  return finished.out;
}

/// Installed in one place and moved to another. pkg-config cannot quote a space, so there is none.
class Installed : public TempDir {
 public:
  Installed() : TempDir("opbench") {
    shell(*this, R"(cmake --install "$BUILD" --prefix first --strip; mv first tree)", false);
  }
};

}  // namespace opbench::test
