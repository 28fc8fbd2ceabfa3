# Reports are linked into opbench::bench, but nothing in the core depends on them. Data flows from
# read/ through analysis/ to the other folders.
add_library(opbench_report OBJECT
  analysis/cells.cpp
  analysis/checks.cpp
  analysis/matrix.cpp
  analysis/measure.cpp
  analysis/observations.cpp
  analysis/partition.cpp
  analysis/ranking.cpp
  analysis/scores.cpp
  analysis/selection.cpp
  analysis/statistics.cpp
  analysis/summary.cpp
  format/caption.cpp
  format/escape.cpp
  format/exports.cpp
  format/junit.cpp
  format/latex.cpp
  format/markdown.cpp
  format/ompl_log.cpp
  format/sections.cpp
  format/text.cpp
  format/write_comparison.cpp
  format/write_matrix.cpp
  format/write_report.cpp
  gate/compare.cpp
  gate/costs.cpp
  gate/inference.cpp
  gate/match.cpp
  gate/measures.cpp
  gate/paired.cpp
  gate/rates.cpp
  gate/seeds.cpp
  gate/stale.cpp
  names.cpp
  phrases.cpp
  plot/anytime.cpp
  plot/distributions.cpp
  plot/draw.cpp
  plot/history.cpp
  plot/layout.cpp
  plot/parameter.cpp
  plot/pdf.cpp
  plot/pgfplots.cpp
  plot/plot.cpp
  plot/scale.cpp
  plot/scatter.cpp
  plot/subject.cpp
  plot/svg.cpp
  plot/traces.cpp
  read/configurations.cpp
  read/csv_rows.cpp
  read/imported.cpp
  read/json_rows.cpp
  read/key.cpp
  read/local_number.cpp
  read/numbers.cpp
  read/repeated_members.cpp
  read/results_builder.cpp
  read/row_text.cpp
  read/shorter_budget.cpp
  read/solutions.cpp
  read/sources.cpp
  read/stored_rows.cpp
  site/anonymiser/anonymiser.cpp
  site/anonymiser/host_names.cpp
  site/anonymiser/private_paths.cpp
  site/commands.cpp
  site/data_store.cpp
  site/figures.cpp
  site/folder.cpp
  site/html.cpp
  site/mustache.cpp
  site/playback.cpp
  site/provenance.cpp
  site/reproduce_page.cpp
  site/results_page.cpp
  site/run_data.cpp
  site/site.cpp
  site/suite_text.cpp
  site/table_data.cpp
  site/templates.cpp
)
opbench_embed(opbench_report
  site/assets/address.js
  site/assets/chart.js
  site/assets/filters.js
  site/assets/index.html
  site/assets/instances.html
  site/assets/instances.js
  site/assets/layout.html
  site/assets/methodology.html
  site/assets/pair.js
  site/assets/player.js
  site/assets/plots.js
  site/assets/reproduce.html
  site/assets/results.js
  site/assets/run.js
  site/assets/site.js
  site/assets/style.css
  site/assets/suite.js
  site/assets/tables.js
)
target_include_directories(opbench_report PUBLIC include ..)
opbench_publish_headers(opbench_bench)
target_link_libraries(opbench_report PRIVATE opbench_internal tsl::robin_map)
target_sources(opbench_bench PRIVATE $<TARGET_OBJECTS:opbench_report>)

opbench_add_module(opbench_pdf pdf ${OPBENCH_PRIVATE_DIR} pdf/module.cpp)
target_include_directories(opbench_pdf PRIVATE ..)
target_link_libraries(opbench_pdf PRIVATE PkgConfig::CAIRO)
opbench_install(opbench_pdf ${OPBENCH_INSTALLED_PRIVATE_DIR})
add_dependencies(opbench_runtime opbench_pdf)
