opbench_add_module(perf_idle idle ${CMAKE_CURRENT_BINARY_DIR} idle.c)
target_link_libraries(perf_idle PRIVATE opbench::planner)

add_executable(perf_large_host large_host.cpp)
set_target_properties(perf_large_host PROPERTIES
  OUTPUT_NAME large_host RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perf_large_host PRIVATE opbench::bench)
