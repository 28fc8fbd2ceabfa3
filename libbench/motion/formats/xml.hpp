#pragma once

#include "formats/place.hpp"

#include <opbench/motion/geometry.hpp>
#include <opbench/text.hpp>

#include <tinyxml2.h>

#include <initializer_list>

namespace opbench::motion {

/// An element of a URDF or SRDF, which knows its place for error messages.
class Element : public Place {
 public:
  /// Parses the text into `document`, and returns its <robot>.
  static Element robot(tinyxml2::XMLDocument& document, const Text& text);

  [[nodiscard]] std::string tag() const { return element_->Name(); }

  /// Refuses by name a child with another tag.
  void allow(std::initializer_list<std::string_view> tags) const;

  [[nodiscard]] std::vector<Element> children(const char* tag = nullptr) const;
  [[nodiscard]] std::optional<Element> child(const char* tag) const;  ///< refuses a second one
  [[nodiscard]] Element required(const char* tag) const;

  /// Attributes. Without a default they are required.
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] double number(const char* name, std::optional<double> otherwise = {}) const;
  [[nodiscard]] Vector vector(const char* name, std::optional<Vector> otherwise = {}) const;

 private:
  Element(const tinyxml2::XMLElement& element, const std::string& file)
      : Place(file, static_cast<std::uint32_t>(element.GetLineNum())), element_(&element) {}

  [[nodiscard]] std::vector<double> numbers(const char* name, std::size_t count) const;

  const tinyxml2::XMLElement* element_;
};

}  // namespace opbench::motion
