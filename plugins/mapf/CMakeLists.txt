opbench_add_plugin(mapf
  distances.cpp
  grid.cpp
  lacam.cpp
  pibt.cpp
  plugin.cpp
)
target_link_libraries(plugin_mapf PRIVATE opbench::mapf)
