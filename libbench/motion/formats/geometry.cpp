#include <opbench/motion/geometry.hpp>

#include <cmath>

namespace opbench::motion {

double norm(const Vector& vector) {
  return std::sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Rotation Rotation::about(const Vector& unit_axis, double angle) {
  const Vector part = std::sin(angle / 2) * unit_axis;
  return {part.x, part.y, part.z, std::cos(angle / 2)};
}

Rotation operator*(const Rotation& a, const Rotation& b) {
  const Vector u{a.x, a.y, a.z};
  const Vector v{b.x, b.y, b.z};
  const Vector part = a.w * v + b.w * u + cross(u, v);
  return {part.x, part.y, part.z, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Vector operator*(const Rotation& rotation, const Vector& vector) {
  const Vector part{rotation.x, rotation.y, rotation.z};
  const Vector twice = 2 * cross(part, vector);
  return vector + rotation.w * twice + cross(part, twice);
}

Pose Pose::inverse() const { return {rotation.inverse() * (-1 * position), rotation.inverse()}; }

Pose operator*(const Pose& a, const Pose& b) { return {a * b.position, a.rotation * b.rotation}; }

Vector operator*(const Pose& pose, const Vector& point) {
  return pose.position + pose.rotation * point;
}

}  // namespace opbench::motion
