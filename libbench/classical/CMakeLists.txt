# opbench::classical: the PDDL reader and the plan writer, which plugins may use too.
add_library(opbench_classical STATIC
  reader/formulas.cpp
  reader/reader.cpp
  reader/sections.cpp
  reader/strata.cpp
  reader/symbols.cpp
  reader/syntax.cpp
  reader/tables.cpp
  reader/writer.cpp
)
opbench_publish(classical HEADERS)
set_target_properties(opbench_classical PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_link_libraries(opbench_classical PUBLIC opbench::text PRIVATE fmt::fmt)

opbench_add_family(classical
  family/family.cpp
  family/samples.cpp
  family/instances.cpp
  validator/explain.cpp
  validator/plan.cpp
  validator/state.cpp
  validator/validator.cpp
)
target_include_directories(family_classical PRIVATE .)
target_link_libraries(family_classical PRIVATE opbench::classical fmt::fmt)
