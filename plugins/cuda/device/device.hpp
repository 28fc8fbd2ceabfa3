#pragma once

#include "kernels/flood.hpp"
#include "kernels/replan.hpp"

#include <functional>
#include <stdexcept>

namespace opbench::mapf::cuda {

struct OutOfDeviceMemory : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Where kernels run. Each call takes effect before the next, and throws if it fails.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  /// How many blocks to launch together if each needs this much memory; at least one.
  virtual std::size_t blocks_at_once(std::size_t bytes_each) = 0;

  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;

  /// Throws if a release has failed, as that cannot throw by itself.
  virtual void check_releases() const {}

  virtual void clear(void* memory, std::size_t bytes) = 0;
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;

  virtual void launch(const Flood& kernel, std::size_t blocks) = 0;
  virtual void launch(const Reserve& kernel, std::size_t blocks) = 0;
  virtual void launch(const Replan& kernel, std::size_t blocks) = 0;

  /// Called whenever its arrays hold more than ever, so that a run that fails has the figure too.
  std::function<void(std::size_t bytes)> on_peak = [](std::size_t /*bytes*/) {};

 private:
  template <class Item>
  friend class Array;

  std::size_t bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace opbench::mapf::cuda
