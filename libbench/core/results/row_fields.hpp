#pragma once

#include <opbench/row.hpp>

namespace opbench {

/// Calls visit(stored name, member) for each field of a row but `measures`, in the stored order.
/// Writing and reading both follow this one list, and a test holds schemas/row.schema.json to it.
template <class RowType, class Visitor>
void for_each_field(RowType& row, Visitor&& visit) {
  visit("run_id", row.run_id);
  visit("suite", row.suite);
  visit("family", row.family);
  visit("instance", row.instance);
  visit("instance_group", row.instance_group);
  visit("problem_hash", row.problem_hash);
  visit("parameters", row.parameters);
  visit("generator", row.generator);
  visit("adapter", row.configuration.adapter);
  visit("planner", row.configuration.planner);
  visit("heuristic", row.configuration.heuristic);
  visit("variant", row.configuration.variant);
  visit("config", row.configuration.options);
  visit("stages", row.configuration.stages);
  visit("seed", row.seed);
  visit("repetition", row.repetition);
  visit("timeout_s", row.budget.timeout_s);
  visit("grace_s", row.budget.grace_s);
  visit("memory_limit_mb", row.budget.memory_limit_mb);
  visit("outcome", row.outcome);
  visit("error", row.error);
  visit("note", row.note);
  visit("wall_time_s", row.wall_time_s);
  visit("cpu_time_s", row.cpu_time_s);
  visit("peak_rss_mb", row.peak_rss_mb);
  visit("cost", row.cost);
  visit("fault", row.fault);
  visit("solutions", row.solutions);
  visit("solution", row.solution);
  visit("log", row.log);
  visit("claims", row.claims);
  visit("claimed_unsolvable", row.claimed_unsolvable);
  visit("claimed_cost", row.claimed_cost);
  visit("expanded", row.expanded);
  visit("generated", row.generated);
  visit("evaluated", row.evaluated);
  visit("metrics", row.metrics);
  visit("timestamp_utc", row.timestamp_utc);
  visit("memory_limit_kind", row.memory_limit_kind);
  visit("validator", row.validator);
  visit("plugin_version", row.plugin_version);
  visit("plugin_hash", row.plugin_hash);
  visit("program_hash", row.program_hash);
  visit("package_versions", row.package_versions);
  visit("jobs", row.jobs);
  visit("harness_version", row.environment.harness_version);
  visit("harness_sha", row.environment.harness_sha);
  visit("compiler", row.environment.compiler);
  visit("platform", row.environment.platform);
  visit("cpu_model", row.environment.cpu_model);
  visit("cpu_count", row.environment.cpu_count);
  visit("hostname", row.environment.hostname);
}

}  // namespace opbench
