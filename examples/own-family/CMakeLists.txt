cmake_minimum_required(VERSION 3.25)
project(factoring CXX)
find_package(opbench REQUIRED)

add_executable(factoring factoring.cpp)
target_link_libraries(factoring PRIVATE opbench::bench)
