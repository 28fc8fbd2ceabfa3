#include "device/host.hpp"

#include <vector>

namespace opbench::mapf::cuda {
namespace {

struct LoneThread {
  std::uint32_t block;
  Cells* memory;

  [[nodiscard]] std::uint32_t index() const { return block; }
  [[nodiscard]] Cells* shared() const { return memory; }
  static std::uint32_t rank() { return 0; }
  static std::uint32_t size() { return 1; }
  static void sync() {}
  static bool any(bool holds) { return holds; }
  static void flip(Cells& word, Cells bits) { word ^= bits; }
};

template <class Kernel>
void run_in_turn(const Kernel& kernel, std::size_t blocks) {
  std::vector<Cells> shared(shared_words(kernel));
  for (LoneThread thread{0, shared.data()}; thread.block < blocks; ++thread.block) {
    execute(kernel, thread);
  }
}

}  // namespace

void Host::launch(const Flood& kernel, std::size_t blocks) { run_in_turn(kernel, blocks); }
void Host::launch(const Reserve& kernel, std::size_t blocks) { run_in_turn(kernel, blocks); }
void Host::launch(const Replan& kernel, std::size_t blocks) { run_in_turn(kernel, blocks); }

}  // namespace opbench::mapf::cuda
