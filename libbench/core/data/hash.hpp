// Content hashes. They are stored in results, so what they compute must never change.
#pragma once

#include <string>
#include <string_view>

namespace opbench {

/// XXH3-128, as 32 hex digits.
std::string hash_bytes(std::string_view bytes);

/// The same, but a text is hashed without its byte-order mark and with LF line ends, so that a
/// problem keeps its identity on another system's checkout.
std::string hash_content(std::string content);

}  // namespace opbench
