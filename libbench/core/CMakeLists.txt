# opbench::planner: the plugin ABI and its C++ wrapper, headers only.
add_library(opbench_planner INTERFACE)
opbench_publish(planner HEADERS)

# opbench::text: what file readers need. Static, so that a plugin does not load the core for it.
add_library(opbench_text STATIC text/csv.cpp text/text.cpp)
opbench_publish(text PACKAGES fmt)
target_compile_features(opbench_text PUBLIC cxx_std_20)
target_link_libraries(opbench_text PUBLIC opbench::planner PRIVATE fmt::fmt)

# What the core's own sources, and its tests, compile with.
add_library(opbench_internal INTERFACE)
target_include_directories(opbench_internal INTERFACE .)
target_include_directories(opbench_internal SYSTEM INTERFACE ${RAPIDJSON_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(opbench_internal INTERFACE BOOST_DLL_USE_STD_FS)
target_link_libraries(opbench_internal INTERFACE
  opbench::planner tsl::robin_map Boost::headers fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

add_library(opbench_process OBJECT process/channel.cpp process/control_groups.cpp process/scratch.cpp)
target_link_libraries(opbench_process PRIVATE opbench_internal)

# opbench::bench: the library.
add_library(opbench_bench SHARED
  adapters/adapter_file.cpp
  adapters/binding.cpp
  adapters/catalog.cpp
  adapters/listing.cpp
  adapters/probed_entries.cpp
  adapters/spelt_out.cpp
  cluster/sbatch_arguments.cpp
  cluster/slurm.cpp
  cluster/submission.cpp
  cluster/submissions.cpp
  cluster/task_plan.cpp
  conformance/conformance.cpp
  data/file_hashes.cpp
  data/hash.cpp
  data/json_members.cpp
  data/json_reader.cpp
  data/json_writer.cpp
  data/schema.cpp
  data/value.cpp
  data/value_builder.cpp
  data/yaml_reader.cpp
  execution/executor.cpp
  execution/local_jobs.cpp
  execution/machine.cpp
  execution/pattern_check.cpp
  execution/recorder.cpp
  execution/replay.cpp
  execution/request_queue.cpp
  execution/reuse.cpp
  families/family_catalog.cpp
  families/family_process.cpp
  families/modules.cpp
  outcome/decision.cpp
  process/append_file.cpp
  process/helper.cpp
  process/search_path.cpp
  requests/identity.cpp
  requests/paths.cpp
  requests/request.cpp
  requests/request_lines.cpp
  requests/shards.cpp
  results/environment.cpp
  results/frozen_requests.cpp
  results/ledger.cpp
  results/line_reader.cpp
  results/merge.cpp
  results/relocation.cpp
  results/requests_file.cpp
  results/row_lines.cpp
  results/row_writer.cpp
  results/stored_sweep.cpp
  results/stored_texts.cpp
  results/sweep_creation.cpp
  results/sweep_writer.cpp
  suite/group_problems.cpp
  suite/planner_entries.cpp
  suite/suite.cpp
  suite/suite_schema.cpp
  sweep/runner.cpp
  validation/external_validator.cpp
  validation/isolated_validator.cpp
  validation/judge.cpp
  worker/client.cpp
  worker/preparation.cpp
)
opbench_publish(bench)
set_target_properties(opbench_bench PROPERTIES OUTPUT_NAME opbench
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(opbench_bench PUBLIC opbench::text PRIVATE opbench_internal opbench_process  PkgConfig::YAML)
target_link_options(opbench_bench PRIVATE ${OPBENCH_SELF_CONTAINED})
opbench_embed(opbench_bench
  ${PROJECT_SOURCE_DIR}/schemas/adapter.schema.json
  ${PROJECT_SOURCE_DIR}/schemas/manifest.schema.json
  ${PROJECT_SOURCE_DIR}/schemas/request.schema.json
  ${PROJECT_SOURCE_DIR}/schemas/row.schema.json
  suite/core_of_suite.schema.json
)
# RapidJSON 1.1.0's document.h has a function that is never used and that clang 19 rejects.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set_property(SOURCE data/schema.cpp PROPERTY COMPILE_OPTIONS
    -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20 -Wno-unknown-warning-option)
endif()
set_property(SOURCE results/environment.cpp PROPERTY COMPILE_DEFINITIONS
  OPBENCH_VERSION="${PROJECT_VERSION}"
  OPBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}")
add_custom_target(opbench_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DHEADER=${CMAKE_CURRENT_BINARY_DIR}/embedded/commit.hpp
          -P ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake
  BYPRODUCTS embedded/commit.hpp)
add_dependencies(opbench_bench opbench_commit)

# The worker does not link the library: the smaller it is, the cheaper each fork.
add_executable(opbench_worker
  worker/capped_log.cpp
  worker/child.cpp
  worker/control_group.cpp
  worker/host_calls.cpp
  worker/input_copies.cpp
  worker/machine_faults.cpp
  worker/main.cpp
  worker/plugin.cpp
  worker/preparation.cpp
  worker/process_tree.cpp
  worker/run_monitor.cpp
  worker/supervisor.cpp
  worker/working_set.cpp
)
target_link_libraries(opbench_worker PRIVATE opbench_internal opbench_process)
# Every plugin that uses a family's reader needs fmt. Loaded here, it is not loaded again in each run.
target_link_options(opbench_worker PRIVATE LINKER:--no-as-needed)
# Symbols are bound once, and not again in every child.
target_link_options(opbench_worker PRIVATE LINKER:-z,now)

add_library(opbench_allocation_watch MODULE worker/allocation_watch.c)
set_target_properties(opbench_allocation_watch PROPERTIES
  PREFIX "" OUTPUT_NAME allocation-watch LIBRARY_OUTPUT_DIRECTORY ${OPBENCH_PRIVATE_DIR})
# It is loaded into programs in containers too. Linked without the C library, it asks for no version
# of that. Before glibc 2.34, dlsym and threads had the two libraries that it names.
target_compile_options(opbench_allocation_watch PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_libraries(opbench_allocation_watch PRIVATE
  -nostdlib -fno-sanitize=all -Wl,--no-as-needed -l:libdl.so.2 -l:libpthread.so.0)

add_executable(opbench_validator validation/main.cpp)
add_executable(opbench_task cluster/task_main.cpp)
foreach(helper validator task)
  target_link_libraries(opbench_${helper} PRIVATE opbench::bench opbench_internal)
endforeach()

foreach(helper worker validator task)
  set_target_properties(opbench_${helper} PROPERTIES
    OUTPUT_NAME opbench-${helper} RUNTIME_OUTPUT_DIRECTORY ${OPBENCH_PRIVATE_DIR})
  opbench_install(opbench_${helper} ${OPBENCH_INSTALLED_PRIVATE_DIR})
  add_dependencies(opbench_runtime opbench_${helper})
endforeach()
opbench_install(opbench_allocation_watch ${OPBENCH_INSTALLED_PRIVATE_DIR})
add_dependencies(opbench_runtime opbench_allocation_watch)
