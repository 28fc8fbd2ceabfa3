#include "report/site/anonymiser/anonymiser.hpp"

#include "report/names.hpp"

#include <algorithm>

namespace opbench::report {

std::string Anonymiser::text(std::string_view given, const Source* source) const {
  return active_ ? hosts_.hide(paths_.hide(given, source)) : std::string(given);
}

Value Anonymiser::value(const Value& given, const Source* source) const {
  if (given.is_text()) {
    return text(given.text(), source);
  }
  if (given.is_array()) {
    Value::Array items;
    items.reserve(given.items().size());
    for (const Value& item : given.items()) {
      items.push_back(value(item, source));
    }
    return items;
  }
  if (given.is_object()) {
    Value::Object members;
    for (const auto& [name, member] : given.members()) {
      members.emplace_back(name, value(member, source));
    }
    return members;
  }
  return given;
}

std::string Anonymiser::field(std::string_view name, std::string_view given,
                              const Source* source) const {
  if (name == "outcome") {
    return std::string(given);
  }
  return name == "hostname" ? machine(given) : text(given, source);
}

void Anonymiser::rename(Results& results, Filter& filter) const {
  std::map<std::uint32_t, UniqueNames> taken;
  for (ReportedConfiguration& configuration : results.configurations) {
    configuration.name = taken[configuration.table_key].take(text(configuration.name));
  }
  for (Instance& instance : results.instances) {
    std::string name = text(instance.name);
    instance.shares_name = instance.shares_name || name != instance.name;
    instance.name = std::move(name);
  }
  for (InstanceKind& kind : results.kinds) {
    kind.group = text(kind.group);
  }
  for (auto* names :
       {&filter.planners, &filter.groups, &filter.instances, &filter.order, &filter.labels,
        &filter.excluded_planners, &filter.excluded_groups, &filter.excluded_instances}) {
    std::ranges::for_each(*names, [&](std::string& name) { name = text(name); });
  }
}

}  // namespace opbench::report
