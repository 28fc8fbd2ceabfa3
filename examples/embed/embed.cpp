// embed [SECONDS]: builds a suite in code, follows it with its own sink, and cancels it from
// another thread if it takes too long.
#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <future>
#include <iostream>

using opbench::Value;

struct CostPrinter final : opbench::ResultSink {
  void write(const opbench::Row& row, const opbench::SweepStatus& /*status*/) override {
    std::cout << row.instance << ' ' << row.configuration.label() << ": " << to_string(row.outcome)
              << (row.cost ? ", cost " + Value(*row.cost).json() : "") << '\n';
  }
};

int main(int argc, char** argv) try {
  const Value group = Value::Object{{"adapter", "mapf"},
                                    {"agent_counts", Value::Array{8, 16}},
                                    {"planners", Value::Array{"lacam", "pibt"}}};
  const opbench::Suite suite{Value::Object{{"name", "embedded"}, {"groups", Value::Array{group}}}};

  CostPrinter sink;
  std::stop_source stop;
  const opbench::Runner runner({.sink = &sink, .stop = stop.get_token()});
  auto sweep = std::async(std::launch::async, [&] { return runner.run(opbench::expand(suite)); });
  sweep.wait_for(std::chrono::duration<double>(argc > 1 ? std::stod(argv[1]) : 60));
  stop.request_stop();

  const opbench::SweepStatus status = sweep.get();
  std::cout << status.outcomes[opbench::Outcome::solved] << " of " << status.requests << " solved"
            << (status.complete() ? "" : ", and cancelled") << '\n';
  return status.complete() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
