// YAML 1.2's core schema: `no` and `on` are text, and 1e3 is a number. So that nothing is misread,
// a number with a leading zero, which YAML 1.1 takes as octal, stays text too.
//
// It stands on libyaml, which streams. yaml-cpp holds every token of a flow collection first, which
// lets 16 MiB of brackets take gigabytes, and it is nine times as slow.
#include "data/value_builder.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <deque>
#include <map>

namespace opbench {
namespace {

// What aliases may add to a document.
constexpr std::size_t max_alias_bytes = std::size_t{4} << 20;

Value plain_scalar(const std::string& text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") {
    return {};
  }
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

struct Event {
  yaml_event_type_t type = YAML_NO_EVENT;
  std::uint32_t line = 0;
  bool is_text = false;     ///< a scalar in quotes or a block, or one that is tagged as text
  std::string text = {};    ///< of a scalar
  std::string anchor = {};  ///< that a node has, or that an alias names
};

/// libyaml, one event at a time.
class Events {
 public:
  explicit Events(const Text& text) : text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) {
      throw std::bad_alloc();
    }
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_,
                                 reinterpret_cast<const yaml_char_t*>(text.content().data()),
                                 text.content().size());
  }
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;
  ~Events() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Event next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) {
      fail();
    }
    Event event{event_.type, static_cast<std::uint32_t>(event_.start_mark.line + 1)};
    if (const auto& scalar = event_.data.scalar; event.type == YAML_SCALAR_EVENT) {
      const std::string_view tag = view(scalar.tag);
      event.is_text = tag.empty() ? scalar.style != YAML_PLAIN_SCALAR_STYLE
                                  : tag == "!" || tag.ends_with(":str");
      event.text.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
      event.anchor = view(scalar.anchor);
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
      event.anchor = view(event_.data.sequence_start.anchor);
    } else if (event.type == YAML_MAPPING_START_EVENT) {
      event.anchor = view(event_.data.mapping_start.anchor);
    } else if (event.type == YAML_ALIAS_EVENT) {
      event.anchor = view(event_.data.alias.anchor);
    }
    return event;
  }

 private:
  static std::string_view view(const yaml_char_t* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
  }

  [[noreturn]] void fail() const {
    const std::string& content = text_.content();
    if (parser_.error == YAML_MEMORY_ERROR) {
      throw std::bad_alloc();
    }
    if (parser_.error == YAML_READER_ERROR) {
      const auto line = std::ranges::count(content.substr(0, parser_.problem_offset), '\n') + 1;
      throw InputError(
          text_.name(), static_cast<std::size_t>(line),
          fmt::format("this is not UTF-8 text ({}); save the file as UTF-8", parser_.problem));
    }
    std::string message = fmt::format("not YAML: {}", parser_.problem);
    if (parser_.context != nullptr) {
      message += fmt::format(" {} from line {}", parser_.context, parser_.context_mark.line + 1);
    }
    // These cannot be seen in an editor.
    if (content.find("\u00A0") != std::string::npos) {
      message += " (it holds a non-breaking space)";
    } else if (content.find('\t') != std::string::npos) {
      message += " (it holds tabs; indent with spaces)";
    }
    throw InputError(text_.name(), parser_.problem_mark.line + 1, message);
  }

  const Text& text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

/// Builds a document from its events. An alias repeats the events of its anchor.
class Document {
 public:
  explicit Document(const std::string& file) : file_(file), builder_(file) {}

  void add(Event event) {
    const Range aliased = event.type == YAML_ALIAS_EVENT ? anchor_of(event) : Range();
    if (!event.anchor.empty() && event.type != YAML_ALIAS_EVENT) {
      anchored_.erase(event.anchor);
      open_anchors_.push_back({event.anchor, recorded_.size(), builder_.depth()});
    }
    play(event, aliased, event.line);
    if (open_anchors_.empty()) {
      return;
    }
    recorded_.emplace_back(std::move(event), aliased);
    if (const OpenAnchor& last = open_anchors_.back(); last.depth == builder_.depth()) {
      anchored_[last.name] = {last.first, recorded_.size()};
      open_anchors_.pop_back();
    }
  }

  Value take() { return builder_.take(); }

 private:
  using Range = std::pair<std::size_t, std::size_t>;  ///< of `recorded_`

  struct OpenAnchor {
    std::string name;
    std::size_t first;
    std::size_t depth;
  };

  [[nodiscard]] Range anchor_of(const Event& alias) const {
    const auto found = anchored_.find(alias.anchor);
    if (found == anchored_.end()) {
      throw InputError(file_, alias.line,
                       fmt::format("the alias {} must follow its anchor, and not stand inside it",
                                   quote(alias.anchor)));
    }
    return found->second;
  }

  void play(const Event& event, Range aliased, std::uint32_t line) {
    if (event.type != YAML_ALIAS_EVENT) {
      build(event, line);
    }
    for (std::size_t i = aliased.first; i < aliased.second; ++i) {
      const auto& [repeated, inner] = recorded_[i];
      alias_bytes_ += repeated.type == YAML_ALIAS_EVENT ? 0 : repeated.text.size() + 1;
      if (alias_bytes_ > max_alias_bytes) {
        throw InputError(
            file_, line,
            fmt::format("aliases expand past the limit of {} MiB", max_alias_bytes >> 20));
      }
      play(repeated, inner, i == aliased.first ? line : repeated.line);
    }
  }

  void build(const Event& event, std::uint32_t line) {
    const bool opens =
        event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
    if (opens && builder_.expects_key()) {
      throw InputError(file_, line, "a key must be text");
    }
    if (opens) {
      builder_.open(event.type == YAML_MAPPING_START_EVENT, line);
    } else if (event.type != YAML_SCALAR_EVENT) {
      refuse_decimal_commas();
      Value value = builder_.close();
      const std::uint32_t opened = value.line();
      builder_.add(value["<<"].is_null() ? std::move(value) : merged(value), opened);
    } else if (builder_.expects_key()) {
      builder_.key(event.text, line);
    } else {
      builder_.add(event.is_text ? Value(event.text) : plain_scalar(event.text), line);
    }
  }

  // To YAML, {x: 0,5} is x = 0 and a key 5 with no value.
  void refuse_decimal_commas() const {
    const Value::Object& members = builder_.members();
    for (std::size_t i = 1; i < members.size(); ++i) {
      const Value& whole = members[i - 1].second;
      const auto& [fraction, value] = members[i];
      if (whole.is_integer() && value.is_null() && whole.line() == value.line() &&
          parse_number<double>("0." + fraction)) {
        throw InputError(
            file_, value.line(),
            quote(whole.json() + "," + fraction) + " has a decimal comma; write a point");
      }
    }
  }

  // A merge key, `<<: *defaults`, brings in the keys that the mapping does not have itself.
  [[nodiscard]] Value merged(const Value& mapping) const {
    const Value& merge = mapping["<<"];
    std::map<std::string, Value> members(mapping.members().begin(), mapping.members().end());
    for (const Value& source : merge.is_array() ? merge.items() : Value::Array{merge}) {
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
  std::deque<std::pair<Event, Range>> recorded_;  ///< those inside anchors; an alias has its range
  std::vector<OpenAnchor> open_anchors_;
  std::map<std::string, Range> anchored_;
  std::size_t alias_bytes_ = 0;
};

Value read_document(Events& events, const std::string& file) {
  Document document(file);
  for (Event event; (event = events.next()).type != YAML_DOCUMENT_END_EVENT;) {
    document.add(event);
  }
  return document.take();
}

}  // namespace

Value Value::parse_yaml(const Text& text) {
  Events events(text);
  events.next();  // the start of the stream
  const auto has_document = [&] { return events.next().type == YAML_DOCUMENT_START_EVENT; };
  Value first = has_document() ? read_document(events, text.name()) : Value();
  // ROS ends a message that it prints with "---", which starts an empty document.
  while (has_document()) {
    if (const Value extra = read_document(events, text.name()); !extra.is_null()) {
      throw InputError(text.name(), extra.line(), "only one YAML document is allowed");
    }
  }
  return first;
}

}  // namespace opbench
