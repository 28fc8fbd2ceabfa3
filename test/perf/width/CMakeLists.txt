if(NOT TARGET opbench::motion)
  return()
endif()

add_executable(perf_entry_points entry_points.cpp)
set_target_properties(perf_entry_points PROPERTIES
  OUTPUT_NAME entry_points RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perf_entry_points PRIVATE opbench::classical opbench::mapf opbench::motion fmt::fmt)
