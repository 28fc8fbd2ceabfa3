#include "support/catch.hpp"

#include <opbench/text.hpp>
#include <opbench/value.hpp>

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

namespace opbench::test {
namespace {

Value json(const std::string& text) { return Value::parse_json({"f", text}); }
Value yaml(const std::string& text) { return Value::parse_yaml({"f", text}); }

}  // namespace

TEST_CASE("every double survives JSON exactly") {
  std::mt19937_64 random(3);
  for (int i = 0; i < 20000; ++i) {
    const auto number = std::bit_cast<double>(random());
    if (std::isfinite(number)) {
      REQUIRE(json(Value(number).json()).number() == number);
    }
  }
  CHECK(json("0e100").number() == 0);
}

TEST_CASE("any bytes become valid JSON") {
  CHECK(Value(Value::Array{std::nan(""), "a\xFF\xC3z\xC3\xA9\n"}).json() ==
        "[null,\"a\uFFFD\uFFFDzé\\n\"]");
  std::mt19937 random(4);
  for (int i = 0; i < 5000; ++i) {
    std::string bytes(random() % 8, '\0');
    for (char& byte : bytes) {
      byte = static_cast<char>(random());
    }
    const std::string written = Value(Value::Object{{bytes, bytes}}).json();
    REQUIRE(json(written).json() == written);
  }
}

TEST_CASE("YAML scalars are never misread") {
  CHECK(yaml("[no, on, true, '1', 1e3, +2, -3, .5, 010, 0x10, 1_000, inf, 1.2.3, ~, !!str 5]")
            .json() ==
        R"(["no","on",true,"1",1000,2,-3,0.5,"010","0x10","1_000","inf","1.2.3",null,"5"])");
}

TEST_CASE("YAML reads the same with a BOM and CRLF and keeps its lines") {
  const Value value = yaml("\xEF\xBB\xBF---\r\na: 1\r\n\r\nb:\r\n  - x\r\n");
  CHECK(value.json() == R"({"a":1,"b":["x"]})");
  CHECK(yaml("a: 1\r\rb:\r  - x\r") == value);
  CHECK(value["b"].line() == 4);
  CHECK(value["b"].items()[0].line() == 5);
  CHECK(json("{\n\"a\":\n[\n1]}")["a"].items()[0].line() == 4);
}

TEST_CASE("YAML anchors and merge keys work") {
  CHECK(yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}")["b"].json() == R"({"p":1,"q":3})");
  CHECK(yaml("[&a [&b x, *b], &c [*a], &a 2, *c, *a, {*b : 1}]\n---\n").json() ==
        R"([["x","x"],[["x","x"]],2,[["x","x"]],2,{"x":1}])");
}

TEST_CASE("documents that could mislead or exhaust are refused") {
  CHECK_THROWS_WITH(json("{\"a\": 1,\n\"a\": 2}"), "f:2: key 'a' is given twice");
  CHECK_THROWS_WITH(json("[1,\n2,]"), contains("f:2: not JSON"));
  CHECK_THROWS_WITH(json("\"\xFF\""), contains("not JSON"));
  CHECK_THROWS_WITH(json(std::string(100'000, '[')), contains("deeper than 64"));
  CHECK_THROWS_WITH(yaml("a:\u00A01\nb: 2"), contains("non-breaking space"));
  CHECK_THROWS_WITH(yaml("a: caf\xE9"), contains("f:1: this is not UTF-8"));
  CHECK_THROWS_WITH(yaml(std::string(100'000, '[')), contains("deeper than 64"));
  CHECK_THROWS_WITH(yaml("a: 1\n---\na: 2"), contains("f:3: only one YAML document"));
  CHECK_THROWS_WITH(yaml("[a],"), contains("f:1: not YAML"));
  CHECK_THROWS_WITH(yaml("a:\n\tb: 1"), contains("f:2: not YAML") && contains("tabs"));
  CHECK_THROWS_WITH(yaml("a: 1\nb: {c: 1}\na: 2"), "f:3: key 'a' is given twice");
  CHECK_THROWS_WITH(yaml("&a [*a]"), contains("not stand inside it"));
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  }
  CHECK_THROWS_WITH(yaml(bomb), contains("aliases expand past the limit"));
}

TEST_CASE("text helpers") {
  CHECK(printable("a\x1b[2J\n\xC2\x9B\xC3\xA9") == "a\\x1b[2J \\x9bé");
  CHECK((natural_less("p2", "p10") && natural_less("p02", "p2") && !natural_less("p2", "p2") &&
         natural_less("a", "a1")));
  CHECK(suggest("lacan", {"pibt", "lacam"}) == "; did you mean 'lacam'?");
  CHECK(suggest("astar", {"pibt", "lacam"}) == "; known: pibt, lacam");
  CHECK_THROWS_WITH(read_bytes("/dev/zero", 1 << 20), "/dev/zero: is over the limit of 1 MiB");
}

}  // namespace opbench::test
