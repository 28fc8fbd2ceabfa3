#pragma once

#include "device/gpu.hpp"
#include "support/catch.hpp"

#ifdef OPBENCH_HAS_NVCC
#define SKIP_WITHOUT_GPU()                                     \
  try {                                                        \
    opbench::mapf::cuda::describe_gpu();                       \
  } catch (const std::runtime_error& error) {                  \
    SKIP_TEST(std::string("no working GPU: ") + error.what()); \
  }
#else
#define SKIP_WITHOUT_GPU() SKIP_TEST("this build has no nvcc")
#endif
