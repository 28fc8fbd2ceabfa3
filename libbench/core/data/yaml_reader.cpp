// YAML 1.2's core schema: `no` and `on` are text, and 1e3 is a number. So that nothing is misread,
// a number with a leading zero, which YAML 1.1 takes as octal, stays text too.
#include "data/json_writer.hpp"
#include "data/value_builder.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace opbench {
namespace {

// What aliases may add to a document, counted in bytes of JSON.
constexpr std::size_t max_alias_bytes = std::size_t{4} << 20;

Value plain_scalar(const std::string& text) {
  if (text == "true" || text == "True" || text == "TRUE") {
    return true;
  }
  if (text == "false" || text == "False" || text == "FALSE") {
    return false;
  }
  const std::string_view number = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
  const std::string_view digits = number.substr(number.starts_with('-') ? 1 : 0);
  const auto digit_at = [&](std::size_t i) {
    return i < digits.size() && digits[i] >= '0' && digits[i] <= '9';
  };
  if (!(digit_at(0) || digits.starts_with('.')) || (digits.starts_with('0') && digit_at(1))) {
    return text;
  }
  return parse_number_value(number).value_or(text);
}

std::size_t depth_of(const Value& value) {
  std::size_t inner = 0;
  if (value.is_array()) {
    for (const Value& item : value.items()) {
      inner = std::max(inner, depth_of(item) + 1);
    }
  } else if (value.is_object()) {
    for (const auto& [key, member] : value.members()) {
      inner = std::max(inner, depth_of(member) + 1);
    }
  }
  return inner;
}

// What cannot be seen in an editor.
const char* likely_cause(const std::string& content) {
  if (content.find("\u00A0") != std::string::npos) {
    return " (it holds a non-breaking space)";
  }
  return content.find("\n\t") != std::string::npos ? " (indent with spaces, not tabs)" : "";
}

class Handler : public YAML::EventHandler {
 public:
  explicit Handler(const std::string& file) : file_(file), builder_(file) {}

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({}, line(mark), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    if (valid_utf8(text) != text) {
      throw InputError(file_, line(mark), "this is not UTF-8; save the file as UTF-8");
    }
    const bool is_text = tag == "!" || tag.ends_with(":str") || builder_.expects_key();
    add(is_text ? Value(text) : plain_scalar(text), line(mark), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw InputError(file_, line(mark), "an alias cannot stand inside its own anchor");
    }
    alias_bytes_ += found->second.json().size();
    if (alias_bytes_ > max_alias_bytes ||
        builder_.depth() + depth_of(found->second) > ValueBuilder::max_depth) {
      throw InputError(file_, line(mark),
                       fmt::format("aliases expand past the limit of {} MiB or {} levels",
                                   max_alias_bytes >> 20, ValueBuilder::max_depth));
    }
    add(found->second, line(mark), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(false, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(true, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  Value take() { return builder_.take(); }

 private:
  static std::uint32_t line(const YAML::Mark& mark) {
    return static_cast<std::uint32_t>(mark.line + 1);
  }

  void add(Value value, std::uint32_t at, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchored_[anchor] = value;
    }
    if (!builder_.expects_key()) {
      builder_.add(std::move(value), at);
    } else if (value.is_text()) {
      builder_.key(value.text(), at);
    } else {
      throw InputError(file_, at, "a key must be text");
    }
  }

  void open(bool is_object, const YAML::Mark& mark, YAML::anchor_t anchor) {
    builder_.open(is_object, line(mark));
    open_anchors_.push_back(anchor);
  }

  void close() {
    Value value = builder_.close();
    const std::uint32_t opened = value.line();
    add(value["<<"].is_null() ? std::move(value) : merged(value), opened, open_anchors_.back());
    open_anchors_.pop_back();
  }

  // A merge key, `<<: *defaults`, brings in the keys that the mapping does not have itself.
  [[nodiscard]] Value merged(const Value& mapping) const {
    const Value& merge = mapping["<<"];
    Value::Array sources = merge.is_array() ? merge.items() : Value::Array{merge};
    sources.insert(sources.begin(), mapping);
    std::map<std::string, Value> members;
    for (const Value& source : sources) {
      if (!source.is_object()) {
        throw InputError(file_, merge.line(), "'<<' takes a mapping or a list of mappings");
      }
      members.insert(source.members().begin(), source.members().end());
    }
    members.erase("<<");
    return Value::Object(members.begin(), members.end());
  }

  const std::string& file_;
  ValueBuilder builder_;
  std::vector<YAML::anchor_t> open_anchors_;
  std::map<YAML::anchor_t, Value> anchored_;
  std::size_t alias_bytes_ = 0;
};

}  // namespace

Value Value::parse_yaml(const Text& text) {
  // YAML allows a lone carriage return as a line end, but yaml-cpp does not.
  std::string content = text.content();
  for (std::size_t at = 0; (at = content.find('\r', at)) != std::string::npos; ++at) {
    content[at] = content[at + 1] == '\n' ? '\r' : '\n';
  }
  std::istringstream stream(content);
  try {
    YAML::Parser parser(stream);
    Handler first(text.name());
    parser.HandleNextDocument(first);
    // Only empty documents may follow. The count is bounded because yaml-cpp finds an endless
    // series of them after a stray comma.
    for (int count = 0; parser; ++count) {
      Handler next(text.name());
      parser.HandleNextDocument(next);
      if (const Value extra = next.take(); !extra.is_null() || count == 8) {
        throw InputError(text.name(), extra.line(), "only one YAML document is allowed");
      }
    }
    return first.take();
  } catch (const YAML::Exception& error) {
    throw InputError(text.name(), static_cast<std::size_t>(error.mark.line) + 1,
                     "not YAML: " + error.msg + likely_cause(content));
  }
}

}  // namespace opbench
