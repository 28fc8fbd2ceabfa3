// A problem family: how a suite names its problems, and who judges their solutions.
#pragma once

#include <opbench/request.hpp>
#include <opbench/validator.hpp>
#include <opbench/value.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace opbench {

/// One group of a suite, as its family sees it during expansion.
class Group {
 public:
  virtual ~Group() = default;

  /// The group's keys, which have passed the schema.
  [[nodiscard]] virtual const Value& keys() const = 0;

  /// The absolute form of a path from the suite: it starts at the suite file, or at `~`.
  [[nodiscard]] virtual std::filesystem::path resolve(const std::string& path) const = 0;

  /// The files that a path or glob names, in natural order. Refuses one that matches nothing.
  [[nodiscard]] virtual std::vector<std::filesystem::path> glob(const Value& pattern) const = 0;

  /// Adds a problem that the suite names at `origin`. Refuses one whose files cannot be read.
  virtual void add(Problem problem, const Value& origin) = 0;

  /// Adds an instance that each of the group's seeds draws anew, unless a draw gives nothing.
  virtual void add_drawn(const std::function<std::optional<Problem>(std::uint64_t seed)>& draw,
                         const Value& origin) = 0;

  virtual void leave_out(LeftOut combination) = 0;

  /// Throws InputError with the suite's file and the line of `origin`.
  [[noreturn]] void refuse(const Value& origin, const std::string& message) const {
    throw InputError(source(), origin.line() == 0 ? keys().line() : origin.line(), message);
  }

  /// What messages call the suite.
  [[nodiscard]] virtual std::string source() const = 0;

  /// Refuses the group if this many further instances are too many. A family that multiplies lists
  /// calls it first, so that a huge product is refused before any of it is made.
  virtual void expect(double /*instances*/) const {}
};

/// The inputs that make one of a family's problems, as `opbench validate` asks for them.
struct ProblemInputs {
  std::vector<std::string> files = {};       ///< roles, in the order of the command line
  std::vector<std::string> parameters = {};  ///< whole numbers; each may be left out
  std::vector<std::string> texts = {};  ///< the same for text; commas join one that is repeated
};

/// Shows a family's solutions in the web report. The readers throw InputError for a bad file.
class Viewer {
 public:
  virtual ~Viewer() = default;

  /// A JavaScript function from {files, solution, parameters, fault} to an HTML element. `files` is
  /// an object by role, and the last two are the row's. It may call element() of site.js.
  [[nodiscard]] virtual std::string script() const = 0;

  /// What the script needs of a file that the sweep keeps, and of a solution, valid or not.
  [[nodiscard]] virtual Value problem_file(const std::string& role, const Text& text) const = 0;
  [[nodiscard]] virtual Value solution(const Text& text) const = 0;
};

/// Tiny problems with generated files, on which `opbench check-plugin` tries a planner. Each one's
/// `instance` describes it in words.
struct Samples {
  Problem easy = {};      ///< any planner solves it
  Problem tempting = {};  ///< a planner that is not optimal is likely to miss its optimum
  double tempting_optimum = 0;
  Problem unsolvable = {};
  Problem endless = {};  ///< unsolvable too, with more states than a planner can search
};

class Family {
 public:
  virtual ~Family() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual ProblemInputs inputs() const = 0;

  /// An object from each of its group keys to that key's JSON Schema (draft 4). The bundled
  /// families return nothing, since schemas/suite.schema.json holds theirs.
  [[nodiscard]] virtual Value group_keys() const { return {}; }

  /// Further keys that the group takes from another tool's file. Its own keys come first.
  [[nodiscard]] virtual Value imported_keys(const Group& /*group*/) const { return {}; }

  /// Adds the group's problems, in order.
  virtual void expand(Group& group) const = 0;

  /// Applies the group's defaults to one of its planners.
  virtual void complete(Configuration& /*configuration*/, const Value& /*group_keys*/) const {}

  /// Reads the problem from its files. Throws InputError if the problem itself is at fault.
  [[nodiscard]] virtual std::unique_ptr<Validator> validator(const Problem& problem) const = 0;

  [[nodiscard]] virtual Samples samples() const { return {}; }

  /// Null if the web report shows its solutions only as text. It lives as long as the family.
  [[nodiscard]] virtual const Viewer* viewer() const { return nullptr; }
};

/// Families that a host program adds to the bundled ones. Their validators run in the host.
using Families = std::vector<std::shared_ptr<const Family>>;

/// The names of the families that come with opbench.
std::vector<std::string> bundled_families();

/// Loads a bundled family's module into this process. Throws InputError if there is none.
std::shared_ptr<const Family> load_family(const std::string& name);

}  // namespace opbench

/// The entry point of a bundled family's module. The family lives for ever.
extern "C" __attribute__((visibility("default"))) const opbench::Family* opbench_family_entry();
