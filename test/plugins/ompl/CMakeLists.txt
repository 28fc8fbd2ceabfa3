if(NOT TARGET plugin_ompl)
  return()
endif()

opbench_add_test(ompl_plugin checker_test.cpp planners_test.cpp)
target_link_libraries(test_ompl_plugin PRIVATE ompl_checker)
