description: jupyddl (github.com/openplan-labs/PythonPDDL)
family: classical
program: {variable: OPBENCH_PYTHON, names: [python3]}
inherit_environment: [PYTHONPATH, PYTHONUSERBASE, PYENV_VERSION, HOME]
version:
  arguments: [./shims/run_jupyddl.py, probe, "{request}"]
  patterns:
    python: '^version of python (\S+)'
    jupyddl: '^version of jupyddl (\S+)'
  claims: '^claims:(.*)'
  exit_codes: {3: not-installed, 4: skipped, 5: refused}
arguments: [./shims/run_jupyddl.py, solve, "{request}"]
exit_codes: {6: memory}
metrics:
  expanded: '^expanded (\S+)'
  generated: '^generated (\S+)'
  evaluated: '^evaluated (\S+)'
  cost: '^cost (\S+)'
  solve_time_s: '^solve_time_s (\S+)'

planners:
  bfs:
  dfs:
  dijkstra:
  iddfs: {options: {max_depth: {type: integer}}}
  iw: {options: {max_width: {type: integer}}}
  gbfs: &informed
    heuristics: [hff, blind, goalcount, hmax, hadd, lmcut, h1, h2, hm]
  astar: *informed
  idastar: *informed
  ehc: *informed
  wastar: {<<: *informed, options: {weight: {type: number}}}
  awastar: {<<: *informed, options: {weights: {type: json}}}
  beam: {<<: *informed, options: {width: {type: integer}}}
  hc: {<<: *informed, options: {max_sideways: {type: integer}, restarts: {type: integer}}}
  bnb: {<<: *informed, options: {max_depth: {type: integer}, max_expansions: {type: integer}}}
