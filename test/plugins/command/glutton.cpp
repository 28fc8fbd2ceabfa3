// A program that allocates until the limit stops it: by `new`, by `malloc`, or all at once.
#include <cstdlib>
#include <cstring>
#include <string_view>

void* volatile kept = nullptr;

int main(int /*count*/, char** words) {
  const std::string_view way = words[1];
  const std::size_t bytes = std::size_t{way == "at-once" ? 4096U : 2U} << 20;
  for (;;) {
    kept = way == "new" ? new char[bytes] : std::malloc(bytes);
    std::memset(kept, 1, bytes);
  }
}
