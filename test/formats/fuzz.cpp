// libFuzzer's target for the format that $OPBENCH_FUZZ names. docs/testing.md gives the commands.
#include "formats/formats.hpp"
#include "support/files.hpp"

#include <opbench/text.hpp>

#include <cstdint>
#include <cstdlib>

namespace {

using namespace opbench;

// A folder of samples, in which one file is replaced again and again.
struct Target : test::TempDir {
  const test::FileFormat& format;

  explicit Target(const char* name) : format(test::format_named(name == nullptr ? "" : name)) {
    test::copy_samples(path());
    // The fuzzer only follows the modules that are loaded before it starts.
    format.read(path() / format.samples.front());
  }
};

const Target& target() {
  static const Target chosen(std::getenv("OPBENCH_FUZZ"));
  return chosen;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  target();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    test::read_as(target().format, target().path(), {reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
