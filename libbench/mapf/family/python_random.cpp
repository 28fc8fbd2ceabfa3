#include "family/python_random.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace opbench::mapf {
namespace {

// A seed sequence that is the Mersenne Twister's own seeding from an array, which the standard
// library leaves out. The array is the seed's 32-bit words, without a leading zero.
struct ArraySeeding {
  using result_type = std::uint32_t;

  std::uint64_t seed;

  template <class Iterator>
  void generate(Iterator out, Iterator /*end*/) const {
    constexpr std::uint32_t size = std::mt19937::state_size;
    std::array<std::uint32_t, size> state{19650218};
    const auto spread = [&](std::uint32_t i) { return state[i - 1] ^ (state[i - 1] >> 30); };
    for (std::uint32_t i = 1; i < size; ++i) {
      state[i] = 1812433253U * spread(i) + i;
    }
    std::uint32_t at = 1;
    const auto mix = [&](std::uint32_t factor, std::uint32_t addend) {
      state[at] = (state[at] ^ (spread(at) * factor)) + addend;
      if (++at == size) {
        state[0] = state[size - 1];
        at = 1;
      }
    };
    const std::uint32_t words = (seed >> 32) == 0 ? 1 : 2;
    for (std::uint32_t i = 0; i < size; ++i) {
      mix(1664525, static_cast<std::uint32_t>(seed >> (32 * (i % words))) + i % words);
    }
    for (std::uint32_t i = 1; i < size; ++i) {
      mix(1566083941, 0 - at);
    }
    state[0] = 0x80000000;
    std::ranges::copy(state, out);
  }
};

}  // namespace

PythonRandom::PythonRandom(std::uint64_t seed) {
  ArraySeeding seeding{seed};
  engine_.seed(seeding);
}

double PythonRandom::uniform() {
  const std::uint64_t high = engine_() >> 5;
  const std::uint64_t low = engine_() >> 6;
  return static_cast<double>(high << 26 | low) * 0x1p-53;
}

std::uint32_t PythonRandom::below(std::uint32_t bound) {
  for (;;) {
    if (const auto drawn = static_cast<std::uint32_t>(engine_() >> std::countl_zero(bound));
        drawn < bound) {
      return drawn;
    }
  }
}

std::vector<std::uint32_t> PythonRandom::sample(std::uint32_t population, std::uint32_t count) {
  // CPython draws from a shrinking pool if that takes less memory than a set of what it has drawn.
  std::uint64_t set_size = count > 5 ? 1 : 0;
  while (set_size != 0 && set_size < std::uint64_t{3} * count) {
    set_size *= 4;
  }
  std::vector<std::uint32_t> chosen;
  if (population <= 21 + set_size) {
    std::vector<std::uint32_t> pool(population);
    std::iota(pool.begin(), pool.end(), 0);
    for (std::uint32_t left = population; chosen.size() < count; --left) {
      std::uint32_t& drawn = pool[below(left)];
      chosen.push_back(drawn);
      drawn = pool[left - 1];
    }
    return chosen;
  }
  std::vector<bool> taken(population);
  while (chosen.size() < count) {
    if (const std::uint32_t drawn = below(population); !taken[drawn]) {
      taken[drawn] = true;
      chosen.push_back(drawn);
    }
  }
  return chosen;
}

}  // namespace opbench::mapf
