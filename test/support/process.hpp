#pragma once

#include "support/files.hpp"

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace opbench::test {

struct Finished {
  int code = 0;  ///< the exit status, or minus the signal
  std::string out;
  std::string err;

  /// The last line of `out`, where the driver names the folder that it wrote.
  [[nodiscard]] std::filesystem::path printed_path() const;
};

/// A program in a process group of its own. It is killed if it outlives the object.
class Process {
 public:
  /// `variables` are NAME=value, in addition to the test's own environment.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& variables = {});
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string err_so_far() const;
  Finished wait();

 private:
  TempDir streams_;
  pid_t id_ = 0;
};

std::string driver_path();

/// Runs build/bin/opbench to its end.
Finished opbench(std::vector<std::string> arguments,
                 const std::vector<std::string>& variables = {});

/// The same, in this many MiB of address space and with half a minute of processor time.
Finished opbench_within(std::size_t memory_mb, std::vector<std::string> arguments);

struct Swept : Finished {
  std::filesystem::path folder;  ///< empty if no sweep was made
  std::vector<Value> rows;

  /// The text that a row's `solution` or `log` points at.
  [[nodiscard]] std::string text_of(const Value& excerpt) const;
};

/// `opbench run SUITE -o RESULTS ARGUMENTS...`, with the rows that it stored.
Swept run_suite(const std::filesystem::path& suite, const std::filesystem::path& results,
                const std::vector<std::string>& arguments = {},
                const std::vector<std::string>& variables = {});

std::vector<Value> rows_of(const std::filesystem::path& sweep);

/// Polls until the condition holds, and returns whether it did within a generous time.
bool eventually(const std::function<bool()>& condition);

}  // namespace opbench::test
