#include "report/site/anonymiser/host_names.hpp"

#include "report/site/anonymiser/word_bounds.hpp"
#include "report/site/suite_text.hpp"

#include <opbench/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace opbench::report {
namespace {

bool has_word(const std::string& text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_alphanumeric(text[at - 1])) && !is_alphanumeric(text[at + word.size()])) {
      return true;
    }
  }
  return false;
}

void add_keys(const Value& value, std::string& names) {
  if (value.is_array()) {
    std::ranges::for_each(value.items(), [&](const Value& item) { add_keys(item, names); });
  } else if (value.is_object()) {
    for (const auto& [key, member] : value.members()) {
      names += lower_case(key) + " ";
      add_keys(member, names);
    }
  }
}

/// The end of a domain of two labels or more, such as ".cs.example.edu", that starts at `from`.
std::size_t end_of_domain(std::string_view text, std::size_t from) {
  std::size_t end = from;
  std::size_t labels = 0;
  for (; end + 1 < text.size() && text[end] == '.' && is_letter(text[end + 1]); ++labels) {
    for (++end; end < text.size() && (is_alphanumeric(text[end]) || text[end] == '-');) {
      ++end;
    }
  }
  return labels >= 2 ? end : from;
}

/// Replaces the name in a final "name@". After "adapter:planner@" comes a variant, and not a host.
void hide_login(std::string& text) {
  if (!text.ends_with('@')) {
    return;
  }
  std::size_t start = text.size() - 1;
  while (start > 0 && is_in_name(text[start - 1])) {
    --start;
  }
  const bool in_label = start > 0 && (text[start - 1] == ':' || text[start - 1] == '/');
  if (start + 1 < text.size() && !in_label) {
    text.erase(start).append("user@");
  }
}

}  // namespace

HostNames::HostNames(const Results& results) {
  for (const Context& context : results.contexts) {
    if (!context.environment.hostname.empty()) {
      machines_.emplace(lower_case(context.environment.hostname), machines_.size() + 1);
    }
  }
  machines_.emplace(lower_case(Environment::current().hostname), machines_.size() + 1);

  // A machine may be named after a robot, a domain or a key of a suite. Replacing that word would
  // spoil the names and the suite, and give the machine's name away.
  std::string names;
  for (const Instance& instance : results.instances) {
    names += lower_case(instance.name) + " ";
  }
  for (const Configuration& configuration : results.configurations) {
    names += lower_case(configuration.adapter + " " + configuration.planner + " ");
  }
  for (const Source& source : results.sources) {
    add_keys(suite_keys(source.suite), names);
  }
  for (const auto& [host, number] : machines_) {
    for (const std::string& word : {host, host.substr(0, host.find('.'))}) {
      if (word.size() > 1 && !std::ranges::all_of(word, is_digit) && !has_word(names, word)) {
        words_.emplace(word, number);
        word_lengths_.insert(word.size());
        initials_.set(static_cast<unsigned char>(word[0]) | 0x20U);
      }
    }
  }
}

std::string HostNames::alias(std::string_view hostname) const {
  const auto found = machines_.find(lower_case(hostname));
  return found == machines_.end() || hostname.empty() ? std::string(hostname)
                                                      : fmt::format("machine-{}", found->second);
}

std::string HostNames::hide(std::string_view text) const {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!initials_[static_cast<unsigned char>(text[at]) | 0x20U] ||
        (at > 0 && is_alphanumeric(text[at - 1]) && !ends_in_markup(text.substr(0, at)))) {
      continue;
    }
    for (const std::size_t length : word_lengths_) {
      const std::size_t end = at + length;
      const bool is_word = end == text.size() || (end < text.size() && !is_alphanumeric(text[end]));
      const auto host = is_word ? words_.find(lower_case(text.substr(at, length))) : words_.end();
      if (host != words_.end()) {
        result += text.substr(copied, at - copied);
        hide_login(result);
        result += fmt::format("machine-{}", host->second);
        copied = end_of_domain(text, end);
        at = copied - 1;
        break;
      }
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace opbench::report
