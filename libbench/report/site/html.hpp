#pragma once

#include "report/format/document.hpp"
#include "report/site/anonymiser/anonymiser.hpp"

#include <string>
#include <utility>
#include <vector>

namespace opbench::report {

std::string html_of(const Document& document, const Anonymiser& anonymiser);

/// The address of the page of instances under these filters, which assets/filters.js defines.
using Choices = std::vector<std::pair<std::string, std::string>>;
std::string instances_address(const Choices& choices);

}  // namespace opbench::report
