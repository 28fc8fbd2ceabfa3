description: pymapf (github.com/openplan-labs/pymapf)
family: mapf
program: {variable: OPBENCH_PYTHON, names: [python3]}
inherit_environment: [PYTHONPATH, PYTHONUSERBASE, PYENV_VERSION, HOME]
version:
  arguments: [./shims/run_pymapf.py, probe, "{request}"]
  patterns:
    python: '^version of python (\S+)'
    pymapf: '^version of pymapf (\S+)'
  claims: '^claims:(.*)'
  exit_codes: {3: not-installed, 4: skipped, 5: refused}
arguments: [./shims/run_pymapf.py, solve, "{request}"]
exit_codes: {6: memory}
metrics:
  expanded: '^expanded (\S+)'
  cost: '^cost (\S+)'
  solve_time_s: '^solve_time_s (\S+)'

planners:
  cbs: {options: {max_expansions: {type: integer}}}
  wcbs: {options: {weight: {type: number}, max_expansions: {type: integer}}}
  prioritized:
  pibt: {options: {max_timestep: {type: integer}}}
  lacam: {options: {max_expansions: {type: integer}}}
  lns:
    options: {initial: {}, neighborhood_size: {type: integer}, iterations: {type: integer}}
    # It returns its answer only after its own limit, and overruns that by one iteration.
    time_limit: {share: 0.8, less_s: 0.5}
