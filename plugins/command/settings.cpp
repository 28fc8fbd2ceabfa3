#include "settings.hpp"

#include <opbench/text.hpp>

#include <algorithm>

namespace opbench::command {
namespace {

Value parse(const opbench_pair& option) { return Value::parse_json({option.name, option.value}); }

// The suite's options `command`, `environment` and so on, in the shape of an adapter file.
Value from_options(const plugin::Call& call) {
  Value keys;
  Value own;
  for (const opbench_pair& option : call.options()) {
    const std::string_view name = option.name;
    const bool is_setting = name == "command" || name == "environment" || name == "solutions" ||
                            name == "exit_codes" || name == "metrics";
    (is_setting ? keys : own).set(name, parse(option));
  }
  const Value command = keys["command"];
  if (!command.is_array() || command.items().empty()) {
    throw BadOption(
        "the option 'command' must be a list of arguments, such as [./planner, \"{solution}\"]; "
        "it is never a shell line");
  }
  return keys.set("options", own)
      .set("program", Value::Object{{"names", Value::Array{command.items().front().plain()}}})
      .set("arguments", Value::Array(command.items().begin() + 1, command.items().end()));
}

}  // namespace

Settings::Settings(const plugin::Call& call) {
  if (const auto adapter = call.options().find("adapter")) {
    keys = Value::parse_json({"adapter", std::string(*adapter)});
    directory = std::filesystem::path(keys["file"].text()).parent_path();
  } else {
    keys = from_options(call);
    directory = call.directory();
  }
}

Meaning parse_meaning(const Value& word) {
  const std::vector<std::string> words{"solved",  "unsolved", "unsolvable",
                                       "timeout", "memory",   "error"};
  const auto found = std::ranges::find(words, word.plain());
  if (found == words.end()) {
    throw InputError("there is no outcome " + quote(word.plain()) + suggest(word.plain(), words));
  }
  return static_cast<Meaning>(found - words.begin());
}

}  // namespace opbench::command
