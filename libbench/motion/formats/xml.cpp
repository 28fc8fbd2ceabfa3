#include "formats/xml.hpp"

#include "formats/numbers.hpp"

#include <algorithm>

namespace opbench::motion {

Element Element::robot(tinyxml2::XMLDocument& document, const Text& text) {
  if (document.Parse(text.content().c_str()) != tinyxml2::XML_SUCCESS) {
    throw InputError(text.name(), static_cast<std::size_t>(document.ErrorLineNum()),
                     std::string("not XML: ") + document.ErrorName());
  }
  const tinyxml2::XMLElement* root = document.RootElement();
  if (root == nullptr || std::string_view(root->Name()) != "robot") {
    throw InputError(text.name(), 0, "its outermost element must be <robot>");
  }
  return {*root, text.name()};
}

void Element::allow(std::initializer_list<std::string_view> tags) const {
  for (const Element& inner : children()) {
    if (std::ranges::find(tags, inner.tag()) == tags.end()) {
      inner.fail("<" + inner.tag() + "> in <" + tag() + "> is not supported" +
                 (inner.tag().starts_with("xacro:") ? "; run xacro on the file first" : ""));
    }
  }
}

std::vector<Element> Element::children(const char* tag) const {
  std::vector<Element> all;
  for (const auto* inner = element_->FirstChildElement(tag); inner != nullptr;
       inner = inner->NextSiblingElement(tag)) {
    all.push_back({*inner, file()});
  }
  return all;
}

std::optional<Element> Element::child(const char* tag) const {
  const std::vector<Element> all = children(tag);
  if (all.size() > 1) {
    all[1].fail("<" + this->tag() + "> has a second <" + all[1].tag() + ">");
  }
  return all.empty() ? std::nullopt : std::optional(all.front());
}

Element Element::required(const char* tag) const {
  const std::optional<Element> found = child(tag);
  if (!found) {
    fail("<" + this->tag() + "> lacks " +
         (tag == nullptr ? "content" : "<" + std::string(tag) + ">"));
  }
  return *found;
}

std::string Element::text(const char* name) const {
  const char* value = element_->Attribute(name);
  if (value == nullptr) {
    fail("<" + tag() + "> lacks the attribute " + quote(name));
  }
  return value;
}

std::vector<double> Element::numbers(const char* name, std::size_t count) const {
  const auto parsed = parse_numbers(text(name));
  if (!parsed || parsed->size() != count) {
    fail(quote(name) + " must be " + (count == 1 ? "a number" : "three numbers") + ", not " +
         quote(text(name)));
  }
  return *parsed;
}

double Element::number(const char* name, std::optional<double> otherwise) const {
  return otherwise && element_->Attribute(name) == nullptr ? *otherwise : numbers(name, 1)[0];
}

Vector Element::vector(const char* name, std::optional<Vector> otherwise) const {
  if (otherwise && element_->Attribute(name) == nullptr) {
    return *otherwise;
  }
  const std::vector<double> xyz = numbers(name, 3);
  return {xyz[0], xyz[1], xyz[2]};
}

}  // namespace opbench::motion
