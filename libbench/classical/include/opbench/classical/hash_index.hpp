#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace opbench::classical {

/// The id of nothing.
inline constexpr std::uint32_t none = UINT32_MAX;

/// Folds one more word into a hash. Any 32 bits of the result are fit for a HashIndex.
inline std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  const __uint128_t product =
      static_cast<__uint128_t>(hash ^ word ^ 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

/// Finds ids by the hash of keys that the caller stores, so that keys of any length can lie in one
/// array. `is_key(id)` tells whether an id stands for the key that is sought.
class HashIndex {
 public:
  template <class IsKey>
  [[nodiscard]] std::uint32_t find(std::uint32_t hash, const IsKey& is_key) const {
    return slots_[position(hash, is_key)].id;
  }

  /// The key's id, which becomes size() if the key is new.
  template <class IsKey>
  std::uint32_t insert(std::uint32_t hash, const IsKey& is_key) {
    Slot& slot = slots_[position(hash, is_key)];
    if (slot.id != none) {
      return slot.id;
    }
    slot = {hash, size_};
    if (++size_ > slots_.size() / 8 * 5) {
      grow();
    }
    return size_ - 1;
  }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }
  [[nodiscard]] std::uint32_t size() const { return size_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = none;
  };

  template <class IsKey>
  [[nodiscard]] std::size_t position(std::uint32_t hash, const IsKey& is_key) const {
    std::size_t at = hash & mask_;
    while (slots_[at].id != none && (slots_[at].hash != hash || !is_key(slots_[at].id))) {
      at = (at + 1) & mask_;
    }
    return at;
  }

  void grow();

  std::size_t mask_ = 15;
  std::vector<Slot> slots_ = std::vector<Slot>(mask_ + 1);
  std::uint32_t size_ = 0;
};

}  // namespace opbench::classical
