// The library inside a host program.
#include "support/catch.hpp"
#include "support/corridor.hpp"
#include "support/enough_time.hpp"
#include "validation/judge.hpp"

#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <future>

namespace opbench::test {
namespace {

// A family of the host's own: the solution is the square of a number.
class Squares final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "squares"; }
  [[nodiscard]] ProblemInputs inputs() const override { return {}; }
  [[nodiscard]] Value group_keys() const override {
    return Value::Object{{"numbers", Value::Object{{"type", "array"}}}};
  }

  void expand(Group& group) const override {
    for (const Value& number : group.keys()["numbers"].items()) {
      group.add({.instance = number.json(), .parameters = Value::Object{{"number", number}}},
                number);
    }
  }

  [[nodiscard]] std::unique_ptr<Validator> validator(const Problem& problem) const override {
    struct Check final : Validator {
      double number = 0;
      Verdict check(const Text& solution) override {
        if (number < 0) {
          throw std::runtime_error("I have no opinion");
        }
        return parse_number<double>(solution.content()) == number * number
                   ? Verdict::accept(number, Value::Object{{"digits", 1}, {"outcome", 5}})
                   : Verdict::reject("no square");
      }
    };
    auto check = std::make_unique<Check>();
    check->number = problem.parameters["number"].number();
    return check;
  }
};

std::vector<Row> run(const Corridor& dir, const RequestList& list, RunnerOptions options = {}) {
  std::vector<Row> rows;
  OnRow sink([&](const Row& row) { rows.push_back(row); });
  options.plugin_dirs = {Corridor::adapters()};
  options.sink = &sink;
  Runner(options).run(list, {dir / "results"});
  return rows;
}

}  // namespace

TEST_CASE("a suite built in code runs with the host's own family and validator") {
  const Corridor dir;
  const Value planner =
      Value::Object{{"planner", "solves"}, {"options", Value::Object{{"answer", "9"}}}};
  const Value group = Value::Object{{"adapter", "plain"},
                                    {"numbers", Value::Array{3, 4, -1}},
                                    {"planners", Value::Array{planner}}};
  const Suite suite{
      Value::Object{{"name", "s"}, {"seeds", Value::Array{0}}, {"groups", Value::Array{group}}}};
  const Families families{std::make_shared<Squares>()};

  CHECK_THROWS_WITH(expand(suite), contains("the suite: unknown key 'numbers'"));
  const std::vector<Row> rows =
      run(dir, expand(suite, {.families = families}), {.families = families});
  REQUIRE(rows.size() == 3);
  CHECK(rows[0].cost == 3);
  CHECK(rows[1].outcome == Outcome::invalid);
  CHECK(rows[2].error == "the validator could not decide: I have no opinion");
  const Value stored = rows_of(dir.only_sweep()).at(0);
  CHECK(stored["digits"].number() == 1);
  CHECK(stored["outcome"].text() == "solved");
}

TEST_CASE("a row is on disk before the sink sees it and a sink that throws loses none") {
  const Corridor dir;
  std::size_t seen = 0;
  OnRow sink([&](const Row& row) {
    CHECK(rows_of(dir.only_sweep()).at(seen).json() == row.json());
    if (++seen == 2) {
      throw std::logic_error("enough");
    }
  });
  const Runner runner({.plugin_dirs = {Corridor::adapters()}, .sink = &sink});
  CHECK_THROWS_WITH(runner.run(expand(Suite::read(dir.suite("solves", ""))), {dir / "results"}),
                    "enough");
  CHECK(rows_of(dir.only_sweep()).size() == 2);
  CHECK(runner.resume(dir.only_sweep()).outcomes[Outcome::solved] == 3);
}

TEST_CASE("another thread can stop a sweep") {
  const Corridor dir;
  std::stop_source stop;
  const RequestList list =
      expand(Suite::read(dir.suite("solves, " + dir.recording("hangs-with-grandchild"))));
  auto rows = std::async([&] { return run(dir, list, {.stop = stop.get_token()}); });
  CHECK(eventually([&] { return dir.pids().size() == 2; }));
  stop.request_stop();
  CHECK(rows.get().size() == 1);
  for (const pid_t pid : dir.pids()) {
    CHECK(::kill(pid, 0) == -1);
  }
  CHECK(::waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("two runners work side by side in a large host that ignores SIGCHLD") {
  const Corridor dir;
  const RequestList list = expand(Suite::read(dir.suite("solves, exits-9", "repetitions: 5")));
  const std::vector<char> ballast(std::size_t{256} << 20, 1);
  const auto previous = std::signal(SIGCHLD, SIG_IGN);
  auto other = std::async(std::launch::async, [&] { return run(dir, list); });
  for (const std::vector<Row>& rows : {run(dir, list), other.get()}) {
    REQUIRE(rows.size() == 30);
    CHECK(rows.front().outcome == Outcome::solved);
    CHECK(rows.front().peak_rss_mb < 64);
    CHECK_THAT(rows.back().error, contains("status 9"));
  }
  CHECK(std::signal(SIGCHLD, previous) == SIG_IGN);
  CHECK(ballast.back() == 1);
}

TEST_CASE("starting the helpers leaves the host's signal mask as it was") {
  const Corridor dir;
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, SIGUSR2);
  sigset_t before;
  ::pthread_sigmask(SIG_SETMASK, &own, &before);
  CHECK(run(dir, expand(Suite::read(dir.suite("solves")))).front().outcome == Outcome::solved);
  sigset_t after;
  ::pthread_sigmask(SIG_SETMASK, &before, &after);
  CHECK(sigismember(&after, SIGUSR2) == 1);
  CHECK(sigismember(&after, SIGINT) == 0);
}

TEST_CASE("a program that is missing is an error that names it, and leaves no zombie") {
  for (int attempt = 0; attempt < 50; ++attempt) {  // a child is sometimes reaped by luck
    CHECK_THROWS_WITH(Helper("opbench-absent", {}), contains("cannot start") && contains("absent"));
    REQUIRE(::waitpid(-1, nullptr, WNOHANG) == -1);
    CHECK_THROWS_WITH(run_in_foreground({"opbench-absent"}), contains("opbench-absent"));
    REQUIRE(::waitpid(-1, nullptr, WNOHANG) == -1);
  }
}

TEST_CASE("a validator that runs out of memory makes an error and the next run is judged") {
  SKIP_WITHOUT_ADDRESS_LIMIT();

  const Corridor dir;
  const std::vector<Row> rows = run(dir, expand(Suite::read(dir.suite("offers-huge, solves"))),
                                    {.validator_limits = {.memory_limit_mb = 128}});
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].outcome == Outcome::error);
  CHECK(rows[0].error == "the validator could not decide: it ran out of memory");
  CHECK(rows[1].outcome == Outcome::solved);
}

TEST_CASE("a run's solutions share the validator's time") {
  const Corridor dir;
  const RequestList list = expand(Suite::read(dir.suite("offers-very-many, solves")));
  std::vector<Row> rows;
  // A busy machine can keep the second run's validation from ending in time. A longer limit is no
  // remedy, since the first run's would then end too.
  eventually([&] {
    rows = run(dir, list, {.validator_limits = {.timeout_s = 0.5}});
    return rows.at(1).outcome == Outcome::solved;
  });
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].outcome == Outcome::error);
  CHECK_THAT(rows[0].error, contains("checking the solutions took over 0.5 s"));
  CHECK(rows[1].outcome == Outcome::solved);
}

TEST_CASE("a draft that there is no time to judge is an error") {
  const Corridor dir;
  const std::vector<Row> rows =
      run(dir, expand(Suite::read(dir.suite("drafts"))), {.validator_limits = {.timeout_s = 0}});
  CHECK(rows.at(0).outcome == Outcome::error);
  CHECK_THAT(rows[0].error, contains("could not decide"));
}

TEST_CASE("a validator that hangs is given up and replaced") {
  const Corridor dir;
  const Problem problem = *expand(Suite::read(dir.suite("solves"))).requests[0].problem;
  Problem endless = problem;
  endless.files[0].path = dir / "pipe";  // reading it never ends
  REQUIRE(::mkfifo(endless.files[0].path.c_str(), S_IRWXU) == 0);
  const auto recovers = [&](double seconds) {
    Judge judge({.validator_limits = {.timeout_s = seconds}}, [] {});
    judge.open(endless);
    CHECK(judge.obstacle().value().reason ==
          fmt::format("the validator could not decide: it needed more than {} s", seconds));
    judge.open(problem);
    return !judge.obstacle() && judge.judge("opbench-mapf 1\n0 0 RR").verdict.cost == 2;
  };
  CHECK(with_enough_time(1, recovers, std::identity()));
}

}  // namespace opbench::test
