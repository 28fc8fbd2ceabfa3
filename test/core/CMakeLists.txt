add_subdirectory(plugins)
add_subdirectory(report)

opbench_add_test(core
  architecture_test.cpp
  cluster/slurm_test.cpp
  conformance/conformance_test.cpp
  data/schema_test.cpp
  data/value_test.cpp
  outcome/decision_test.cpp
  results/merge_test.cpp
  results/released_test.cpp
  results/resume_test.cpp
  results/sweep_test.cpp
  run/embedding_test.cpp
  run/faults_test.cpp
  run/jobs_test.cpp
  run/replay_test.cpp
  run/soak_test.cpp
  suite/pipeline_test.cpp
  suite/suite_test.cpp
)
target_link_libraries(test_core PRIVATE opbench_internal opbench::mapf)
add_dependencies(test_core test_plugins)
