# What `cmake --install` and CPack add to the targets, which install themselves (Targets.cmake).
# Every path in the result is relative, so that the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/opbench)
get_property(package_dependencies GLOBAL PROPERTY OPBENCH_PACKAGE_DEPENDENCIES)
configure_file(cmake/opbenchConfig.cmake.in opbenchConfig.cmake @ONLY)
write_basic_package_version_file(opbenchConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT opbenchTargets NAMESPACE opbench:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/opbenchConfig.cmake ${PROJECT_BINARY_DIR}/opbenchConfigVersion.cmake
  DESTINATION ${package_dir})

file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
configure_file(cmake/opbench.pc.in opbench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/opbench.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT opbench.1 DEPENDS opbench cmake/Manual.cmake
  COMMAND ${CMAKE_COMMAND} -DDRIVER=$<TARGET_FILE:opbench> -DPAGE=opbench.1 -DVERSION=${PROJECT_VERSION}
          -P ${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
add_custom_target(opbench_manual ALL DEPENDS opbench.1)
add_dependencies(opbench_product opbench_manual)
install(FILES ${PROJECT_BINARY_DIR}/opbench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES driver/completion.bash RENAME opbench DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY schemas examples DESTINATION ${CMAKE_INSTALL_DATADIR}/opbench)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The opbench contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The CMake package needs fmt's, and the Python adapters a Python.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libfmt-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, slurm-client")
include(CPack)
