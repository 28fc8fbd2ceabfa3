#pragma once

#include "worker/protocol.hpp"

#include <unistd.h>

#include <array>
#include <string>
#include <string_view>

namespace opbench {

/// The head and the tail of a planner's output.
class CappedLog {
 public:
  /// `echo` gets a copy of everything, unless it is -1.
  explicit CappedLog(int echo) : echo_(echo) {}

  /// Takes what one read of a non-blocking pipe gives. False if there was nothing.
  bool read_from(int pipe) {
    std::array<char, log_half_bytes> buffer;
    const ssize_t count = ::read(pipe, buffer.data(), buffer.size());
    if (count <= 0) {
      return false;
    }
    if (echo_ != -1) {
      static_cast<void>(!::write(echo_, buffer.data(), static_cast<std::size_t>(count)));
    }
    text_.append(buffer.data(), static_cast<std::size_t>(count));
    if (text_.size() > 2 * log_half_bytes) {
      const std::size_t excess = text_.size() - 2 * log_half_bytes;
      text_.erase(log_half_bytes, excess);
      dropped_ += excess;
    }
    return true;
  }

  [[nodiscard]] std::string text() const {
    const std::string gap = "\n[opbench: " + std::to_string(dropped_) + " bytes left out]\n";
    return dropped_ == 0 ? text_ : std::string(text_).insert(log_half_bytes, gap);
  }

 private:
  int echo_;
  std::string text_;
  std::uint64_t dropped_ = 0;
};

}  // namespace opbench
