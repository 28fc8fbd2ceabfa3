opbench_add_test(driver driver_test.cpp)
target_link_libraries(test_driver PRIVATE opbench::mapf)
add_dependencies(test_driver test_plugins)
