// all_shards SUITE OUTPUT COUNT: stores every shard of a suite, with skipped rows, from one
// expansion. It makes the input of the merge benchmark.
#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <cstdio>
#include <string>

int main(int argc, char** argv) try {
  if (argc != 4) {
    return 2;
  }
  const opbench::RequestList list = opbench::expand(opbench::Suite::read(argv[1]));
  for (opbench::Shard shard{1, std::stoul(argv[3])}; shard.index <= shard.count; ++shard.index) {
    opbench::Runner().run(list, {.output = argv[2], .limit = 0, .shard = shard});
  }
  std::puts(argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 3;
}
