# The planners and their link to a run, for any plugin that plans on grids.
add_library(opbench_mapf_planners STATIC
  conflicts/cbs.cpp
  conflicts/corridor.cpp
  conflicts/cover.cpp
  conflicts/mdd.cpp
  conflicts/merged.cpp
  conflicts/mutex.cpp
  conflicts/splitter.cpp
  conflicts/subproblems.cpp
  conflicts/tree.cpp
  conflicts/wcbs.cpp
  host/planners.cpp
  host/session.cpp
  model/grid.cpp
  model/task.cpp
  model/wavefront.cpp
  replanning/lns.cpp
  replanning/neighbourhoods.cpp
  replanning/prioritized.cpp
  spacetime/constraints.cpp
  spacetime/search.cpp
  spacetime/timeline.cpp
  spacetime/traffic.cpp
  stepwise/lacam.cpp
  stepwise/pibt.cpp
)
add_library(opbench::mapf_planners ALIAS opbench_mapf_planners)
target_include_directories(opbench_mapf_planners PUBLIC .)
target_link_libraries(opbench_mapf_planners PUBLIC opbench::mapf opbench::planner)

opbench_add_plugin(mapf plugin.cpp)
target_link_libraries(plugin_mapf PRIVATE opbench::mapf_planners)
