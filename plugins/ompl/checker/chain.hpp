#pragma once

#include "joint_space.hpp"

namespace opbench::motion {

/// The robot as the group moves it. Whatever else joins two links is folded into constant poses,
/// and each joint turns about, or slides along, the z axis of its frame.
class Chain {
 public:
  struct Frame {
    std::size_t parent = 0;
    Pose origin = {};
    bool slides = false;
    std::size_t joint = 0;  ///< of the group; the frame moves by its position times `multiplier`
    double multiplier = 1;
    double travel = 0;  ///< the farthest that it slides from its origin
  };

  struct Mount {
    std::size_t frame = 0;
    Pose pose = {};
  };

  explicit Chain(const Task& task);

  /// The first is the root, which never moves. Parents come before their children.
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] const Mount& mount(LinkIndex link) const { return mounts_[link]; }

  /// The pose of each frame.
  void place(Point point, std::vector<Pose>& poses) const;

 private:
  std::vector<Frame> frames_;
  std::vector<Mount> mounts_;
};

}  // namespace opbench::motion
