# The kinds of target that the project repeats.

# Everything that `opbench` needs at run time, without the tests.
add_custom_target(opbench_product)

# A shared object NAME.so in DIRECTORY that exports only its entry point.
function(opbench_add_module target name directory)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${directory}
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
endfunction()

# The bundled adapter NAME, as the target plugin_NAME.
function(opbench_add_plugin name)
  opbench_add_module(plugin_${name} ${name} ${OPBENCH_PRIVATE_DIR}/plugins ${ARGN})
  target_link_libraries(plugin_${name} PRIVATE opbench::planner)
  target_compile_definitions(plugin_${name} PRIVATE OPBENCH_VERSION="${PROJECT_VERSION}")
  add_dependencies(opbench_product plugin_${name})
endfunction()

# The module of the bundled family NAME, as the target family_NAME.
function(opbench_add_family name)
  opbench_add_module(family_${name} ${name} ${OPBENCH_PRIVATE_DIR}/families ${ARGN})
  target_link_libraries(family_${name} PRIVATE opbench::bench)
  add_dependencies(opbench_product family_${name})
endfunction()

# Compiles text files into TARGET: "NAME.inc" holds the file NAME as a string literal.
function(opbench_embed target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    file(READ ${file} content)
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
