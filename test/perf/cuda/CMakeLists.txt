# Compiled even without nvcc, so that it is checked there too.
add_library(perf_distance_maps_code OBJECT distance_maps.cpp)
target_link_libraries(perf_distance_maps_code PRIVATE opbench_cuda_planners)

if(TARGET plugin_cuda)
  add_executable(perf_distance_maps $<TARGET_OBJECTS:perf_distance_maps_code>)
  set_target_properties(perf_distance_maps PROPERTIES
    OUTPUT_NAME distance_maps RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(perf_distance_maps PRIVATE opbench_cuda_gpu)
endif()
