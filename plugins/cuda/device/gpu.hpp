#pragma once

#include "device/device.hpp"

#include <memory>
#include <string>

namespace opbench::mapf::cuda {

struct GpuDescription {
  std::string model;
  std::string driver_version;  ///< the newest CUDA that the driver supports
  std::string runtime_version;
};

/// Throws, with CUDA's reason, unless the first visible GPU can run the kernels.
GpuDescription describe_gpu();

/// Creates a context on the first visible GPU.
std::unique_ptr<Device> open_gpu();

}  // namespace opbench::mapf::cuda
