opbench_add_plugin(classical
  grounding/conditions.cpp
  grounding/instantiate.cpp
  grounding/join.cpp
  grounding/prune.cpp
  grounding/reachability.cpp
  grounding/schemas.cpp
  heuristics/cut_finder.cpp
  heuristics/heuristic.cpp
  heuristics/landmarks.cpp
  heuristics/lmcut.cpp
  heuristics/novelty.cpp
  heuristics/relaxed_plan.cpp
  heuristics/repair.cpp
  heuristics/sweep.cpp
  plugin.cpp
  search/alternating.cpp
  search/axioms.cpp
  search/best_first.cpp
  search/lookahead.cpp
  search/match_tree.cpp
  search/state_space.cpp
  task/relaxed_task.cpp
)
target_include_directories(plugin_classical PRIVATE .)
target_link_libraries(plugin_classical PRIVATE opbench::classical fmt::fmt)
