opbench_add_test(mapf_plugin planners_test.cpp)
target_link_libraries(test_mapf_plugin PRIVATE opbench::mapf)
