#include "report/read/key.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace opbench::report {

// Each part is hashed with the key so far as its seed, so ("ab", "c") differs from ("a", "bc").
Key key_of_bytes(std::initializer_list<std::string_view> parts) {
  Key key;
  for (const std::string_view part : parts) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(part.data(), part.size(), key.low);
    key = {hash.low64 + key.high, hash.high64};
  }
  return key;
}

}  // namespace opbench::report
