if(NOT TARGET opbench::motion)
  return()
endif()

opbench_add_test(motion expansion_test.cpp formats_test.cpp mutation_test.cpp validator_test.cpp)
target_link_libraries(test_motion PRIVATE opbench::motion)

pkg_check_modules(KDL QUIET IMPORTED_TARGET orocos-kdl urdfdom)
if(KDL_FOUND)
  target_sources(test_motion PRIVATE kinematics_test.cpp)
  target_link_libraries(test_motion PRIVATE PkgConfig::KDL)
endif()
