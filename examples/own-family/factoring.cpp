// A problem family that opbench does not know: split a number into primes. The planner is the
// program `factor`; the suite, the limits and the rows are those of any other family.
#include <opbench/runner.hpp>
#include <opbench/suite.hpp>

#include <iostream>

using namespace opbench;

class FactorValidator final : public Validator {
 public:
  explicit FactorValidator(std::uint64_t number) : number_(number) {}

  // `factor` prints "12: 2 2 3".
  Verdict check(const Text& solution) override {
    const std::string_view text = solution.content();
    const auto words = split(text.substr(text.find(':') + 1), " \n");
    std::uint64_t rest = number_;
    for (const std::string_view word : words) {
      const auto factor = parse_number<std::uint64_t>(word);
      if (!factor || !is_prime(*factor) || rest % *factor != 0) {
        return Verdict::reject(quote(word) + " is no prime factor");
      }
      rest /= *factor;
    }
    return rest == 1 ? Verdict::accept(static_cast<double>(words.size()))
                     : Verdict::reject("a factor is missing");
  }

 private:
  static bool is_prime(std::uint64_t number) {
    std::uint64_t divisor = 2;
    while (divisor <= number / divisor && number % divisor != 0) {
      ++divisor;
    }
    return number > 1 && divisor > number / divisor;
  }

  std::uint64_t number_;
};

class Factoring final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "factoring"; }
  [[nodiscard]] ProblemInputs inputs() const override { return {.parameters = {"number"}}; }

  [[nodiscard]] Value group_keys() const override {
    return Value::parse_yaml(
        {"keys", "numbers: {type: array, items: {type: integer, minimum: 2}}"});
  }

  void expand(Group& group) const override {
    for (const Value& number : group.keys()["numbers"].items()) {
      group.add({.instance = number.json(), .parameters = Value::Object{{"number", number}}},
                number);
    }
  }

  [[nodiscard]] std::unique_ptr<Validator> validator(const Problem& problem) const override {
    return std::make_unique<FactorValidator>(problem.parameters["number"].natural());
  }
};

int main() try {
  const Suite suite{Value::parse_yaml({"suite", R"(
name: factoring
seeds: [0]
groups:
  - adapter: command
    numbers: [12, 600851475143]
    planners:
      - {planner: factor, options: {command: [sh, -c, 'factor "$0" >"$1"', "{number}", "{solution}"]}}
      - {planner: bluff, options: {command: [sh, -c, 'echo "$0" >"$1"', "{number}", "{solution}"]}}
)"})};
  const Families families{std::make_shared<Factoring>()};
  const SweepStatus status =
      Runner({.families = families}).run(expand(suite, {.families = families}));
  std::cout << status.outcomes[Outcome::solved] << " solved, " << status.outcomes[Outcome::invalid]
            << " invalid\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
