// How numbers read in every table and sentence. What was not measured is "-".
#pragma once

#include <opbench/report.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace opbench::report {

std::string time_text(double seconds);         ///< "0.995 ms", "12.30 s"
std::string range_text(const Spread& time_s);  ///< "0.995 ms to 12.30 s"
std::string number_text(double number);        ///< whole numbers in full
std::string ratio_text(double ratio);          ///< "1.20x"

/// "1 instance", "2 instances".
std::string counted(std::size_t count, std::string_view noun);

/// "20 s, 3072 MiB"; with a kind of memory limit, "20 s, 3072 MiB of resident memory".
std::string budget_text(const ReportedConfiguration& configuration, std::string_view kind = {});

/// The same, with the kinds that its rows name.
std::string full_budget_text(const ReportedConfiguration& configuration);

/// The different budgets of a ranking's configurations.
std::vector<std::string> budget_texts(const Results& results, const Ranking& ranking);

/// "Budget: 20 s, 3072 MiB."
std::string budget_sentence(const Results& results, const Ranking& ranking);

/// The suite's name, with the family if the suite has several.
std::string table_name(const Results& results, const Table& table);

/// "Coverage by group, in suite NAME".
std::string titled(std::string what, const std::string& table_name);

/// "Filtered: only planner lacam.", or nothing if neither selects anything.
std::string filter_sentence(const Filter& filter, std::optional<double> budget_s);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& names, std::string_view last = "and");

/// "makespan (timesteps)"; with its aggregate, "mean makespan (timesteps)".
std::string measure_title(const Measure& measure, bool with_aggregate = false);

/// A measured value to about three digits; a whole number in full.
std::string value_text(double value);

}  // namespace opbench::report
