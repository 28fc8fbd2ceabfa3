#pragma once

#include "process/system.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace opbench {

/// One end of a socket that carries whole messages. It is also a lifeline: each end sees at once
/// when the other one is gone, however it died.
class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// For a helper program: takes over the socket that it was given as standard input.
  static Channel from_parent();

  /// `rest` is the end of the message, for what is too large to copy. False if the other end is
  /// gone.
  bool send(std::string_view message, std::string_view rest = {}) const;

  /// Blocks for the next message. Nothing means that the other end is gone.
  [[nodiscard]] std::optional<std::string> receive() const;

  /// True as soon as receive() has something to tell.
  [[nodiscard]] bool wait(double seconds) const;

  [[nodiscard]] int descriptor() const { return socket_.get(); }

 private:
  Descriptor socket_;
};

/// Moves a standard stream's descriptor aside and puts /dev/null in its place.
Descriptor detach_stream(int stream);

}  // namespace opbench
