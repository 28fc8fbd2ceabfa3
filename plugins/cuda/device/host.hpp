#pragma once

#include "device/device.hpp"

#include <cstring>

namespace opbench::mapf::cuda {

/// Runs the kernels on the calling thread, one block after another.
class Host : public Device {
 public:
  std::size_t blocks_at_once(std::size_t /*bytes_each*/) override { return 1; }

  void* allocate(std::size_t bytes) override { return ::operator new(bytes); }
  void release(void* memory) noexcept override { ::operator delete(memory); }

  void clear(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }
  void upload(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }

  void launch(const Flood& kernel, std::size_t blocks) override;
  void launch(const Reserve& kernel, std::size_t blocks) override;
  void launch(const Replan& kernel, std::size_t blocks) override;
};

}  // namespace opbench::mapf::cuda
