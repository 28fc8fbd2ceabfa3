cmake_minimum_required(VERSION 3.25)
project(embed CXX)

# Use an installed opbench, or build it from a git repository given as -DOPBENCH_GIT=URL.
if(OPBENCH_GIT)
  include(FetchContent)
  FetchContent_Declare(opbench GIT_REPOSITORY ${OPBENCH_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(opbench)
else()
  find_package(opbench REQUIRED)
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE opbench::bench)
