// large_host SUITE OUTPUT: runs a suite from a program that holds 1 GiB, and prints the sweep's
// folder and the seconds that the library took.
#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <chrono>
#include <cstdio>
#include <vector>

int main(int argc, char** argv) try {
  if (argc != 3) {
    return 2;
  }
  const std::vector<char> ballast(std::size_t{1} << 30, 1);
  const char* volatile keep = ballast.data();
  const auto began = std::chrono::steady_clock::now();
  const auto status =
      opbench::Runner().run(opbench::expand(opbench::Suite::read(argv[1])), {argv[2]});
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  std::printf("%f\n%s\n", took.count(), status.folder.c_str());
  return *keep - 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 3;
}
