#include "family/samples.hpp"

#include "family/generated.hpp"

namespace opbench::mapf {
namespace {

Problem drawn(const char* name, const std::vector<std::string>& rows,
              const std::vector<Agent>& agents) {
  std::string cells;
  for (const std::string& row : rows) {
    cells += row;
  }
  Problem problem = generated_problem(cells, rows.front().size(), agents);
  problem.instance = name;
  return problem;
}

// Two agents that cannot pass each other, beside a room in which the others have countless moves.
Problem endless() {
  std::vector<std::string> rows(12, "............");
  rows[0] = "...@@@@@@@@@";
  rows[1] = "@@@@@@@@@@@@";
  std::vector<Agent> agents{{{0, 0}, {2, 0}}, {{2, 0}, {0, 0}}};
  for (std::int32_t x = 0; x < 12; ++x) {
    agents.push_back({{x, 2}, {11 - x, 11}});
  }
  return drawn("a corridor that two agents cannot pass in, beside a busy room", rows, agents);
}

}  // namespace

Samples make_samples() {
  return {
      .easy = drawn("one agent in an open room", std::vector<std::string>(5, "......."),
                    {{{0, 1}, {6, 4}}}),
      // The first agent is quickest along the top, but there it blocks two others for longer than
      // its way round takes.
      .tempting = drawn("three agents in a ring of corridors", {".......", ".@@@@@.", "......."},
                        {{{0, 0}, {6, 1}}, {{5, 0}, {1, 0}}, {{6, 0}, {2, 0}}}),
      .tempting_optimum = 17,
      .unsolvable = drawn("two agents that must swap in a corridor", {"..."},
                          {{{0, 0}, {2, 0}}, {{2, 0}, {0, 0}}}),
      .endless = endless()};
}

}  // namespace opbench::mapf
