#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace opbench::mapf {

/// The numbers that CPython's random.Random(seed) gives, so that generated problems are the very
/// ones that openplan-bench generates.
class PythonRandom {
 public:
  explicit PythonRandom(std::uint64_t seed);

  /// random(): from 0 up to 1.
  double uniform();

  /// sample(range(population), count).
  std::vector<std::uint32_t> sample(std::uint32_t population, std::uint32_t count);

 private:
  std::uint32_t below(std::uint32_t bound);

  std::mt19937 engine_;
};

}  // namespace opbench::mapf
